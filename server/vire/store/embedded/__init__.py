"""The PostgreSQL server that belongs to one library folder."""
