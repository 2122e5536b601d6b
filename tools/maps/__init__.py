"""The story map: an adventure's scenes, the choices between them and its endings, in several formats."""
