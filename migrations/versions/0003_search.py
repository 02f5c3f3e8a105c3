"""The full-text index of titles and leads. `storage.search` describes and reads it."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    conn = op.get_bind()
    if conn.dialect.name == "sqlite":
        statements = _sqlite()
    else:
        icu = conn.exec_driver_sql("SELECT to_regcollation('\"und-x-icu\"')").scalar()
        statements = _postgresql(collation="und-x-icu" if icu else "default")
    for statement in statements:
        conn.exec_driver_sql(statement, execution_options={"no_parameters": True})


def _sqlite() -> list[str]:
    def entry(row: str) -> str:
        seconds = f"CAST(strftime('%s', substr({row}.published_at, 1, 19)) AS INTEGER)"
        row_id = f"min(max({seconds}, 0), 4294967295) << 31 | {row}.id"
        return f"{row_id}, {row}.title, {row}.lead"

    add = "INSERT INTO article_words (rowid, title, lead)"
    add_new = f"{add} VALUES ({entry('new')});"
    remove_old = f"""INSERT INTO article_words (article_words, rowid, title, lead)
        VALUES ('delete', {entry("old")});"""
    return [
        """CREATE VIRTUAL TABLE article_words USING fts5 (
            title, lead, content='', columnsize=0, tokenize='unicode61 remove_diacritics 2')""",
        f"{add} SELECT {entry('articles')} FROM articles ORDER BY 1",
        f"CREATE TRIGGER index_article AFTER INSERT ON articles BEGIN {add_new} END",
        f"CREATE TRIGGER unindex_article AFTER DELETE ON articles BEGIN {remove_old} END",
        f"""CREATE TRIGGER reindex_article AFTER UPDATE OF title, lead, published_at ON articles
            BEGIN {remove_old} {add_new} END""",
    ]


def _postgresql(collation: str) -> list[str]:
    """Splits and folds words as SQLite does. PostgreSQL's parser would keep "a.b/c" whole."""

    def words(column: str) -> str:
        plain = f"regexp_replace(fold_letters({column}), '[^[:alnum:]{marks}]+', ' ', 'g')"
        return f"to_tsvector('simple', {plain})"

    marks = r"\u0900-\u0963\u0970-\u0e3a\u0e47-\u0e4e"  # Indic and Thai vowel signs
    return [
        rf"""CREATE FUNCTION fold_letters(words text) RETURNS text
            LANGUAGE sql IMMUTABLE PARALLEL SAFE
            RETURN lower(normalize(
                regexp_replace(normalize(words, NFD), '(?<=[A-Za-z])[\u0300-\u036f]+', '', 'g')
            ) COLLATE "{collation}")""",
        # Stored, as a plan that filters rows would otherwise parse each one again. The dash
        # takes up a position, so that no phrase runs from the title into the lead.
        f"""ALTER TABLE articles ADD COLUMN words tsvector GENERATED ALWAYS AS (
            {words("title")} || '-:1'::tsvector || {words("lead")}) STORED""",
        "CREATE INDEX articles_by_words ON articles USING gin (words)",
    ]
