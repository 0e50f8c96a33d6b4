"""The yardstick of `launch.py`: the least that a PySide6 program can show."""

from PySide6.QtWidgets import QApplication, QMainWindow

app = QApplication([])
window = QMainWindow()
window.resize(1280, 690)
window.show()
app.exec()
