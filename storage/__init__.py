"""SQLAlchemy tables and queries. All SQL lives here and in `migrations`."""
