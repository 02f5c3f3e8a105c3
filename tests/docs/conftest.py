from tests.docs.reader import shell  # noqa: F401
