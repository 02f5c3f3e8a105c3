"""The stages: synchronous, idempotent functions over a batch, shared by both drivers."""
