"""One command per published figure; see docs/performance.md."""
