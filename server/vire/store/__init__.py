"""PostgreSQL: tables, queries and the embedded server."""
