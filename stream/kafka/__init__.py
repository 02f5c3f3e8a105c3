"""The Kafka driver. Only `settings` is light enough for the command line to import."""
