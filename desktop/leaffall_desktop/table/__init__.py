"""The `table` and `odds` commands: both games' complete rules, for the desktop only.

The firmware's rules supply the dice, the turn order and the tree. A `Table` adds the pieces.
"""
