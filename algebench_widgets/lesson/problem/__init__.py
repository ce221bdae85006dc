"""A lesson on a limit, a derivative or an integral: its window, its picture and its words."""
