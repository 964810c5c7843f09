"""Level files: the `.level` format and Sokoban collections."""
