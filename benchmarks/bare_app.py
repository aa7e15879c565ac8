"""The yardstick for the first frame and for keys: a Textual app with one table. Its argument is the number of rows."""

import sys

from textual.app import App
from textual.widgets import DataTable


class Bare(App):
    def compose(self):
        yield DataTable()

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("Name", "SP", "HP")
        table.add_rows((f"Mage {number}", 20, 20) for number in range(1, int(sys.argv[1]) + 1))


Bare().run()
