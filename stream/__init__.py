"""Moving articles: feed polling, the stages and their two drivers."""
