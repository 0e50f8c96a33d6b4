from luckdesk.ui.kit.rows import RowList


class Numbers(RowList):
    def __init__(self):
        super().__init__("Numbers")
        self.painted = []

    def row_height(self):
        return 40

    def paint_row(self, painter, rect, place):
        self.painted.append(self.rows[place])


def test_only_a_row_that_has_changed_is_painted_again(qtbot):
    qtbot.addWidget(numbers := Numbers())
    numbers.show_rows([1, 2, 3])
    with qtbot.waitActive(numbers):
        numbers.show()
    qtbot.waitUntil(lambda: 3 in numbers.painted)
    qtbot.wait(20)
    numbers.painted.clear()
    numbers.show_rows([1, 5, 3])
    qtbot.waitUntil(lambda: bool(numbers.painted))
    assert numbers.painted == [5]
