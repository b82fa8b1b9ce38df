"""Finding faces in a picture. Nothing here tells who they are."""
