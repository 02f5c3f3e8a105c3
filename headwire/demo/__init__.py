"""The demo: invented news, served as real feeds on loopback."""
