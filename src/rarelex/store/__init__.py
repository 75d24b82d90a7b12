"""The model's folder, its migrations, and the termbase."""
