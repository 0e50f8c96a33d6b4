"""How much of something a file may hold."""

from typing import Self

from luckdesk.core.errors import Refused
from luckdesk.core.words import number


class Limit(int):
    """A number, with the sentence that refuses more. In that, `{n}` is the number, or `{mb}`."""

    sentence: str

    def __new__(cls, most: int, sentence: str) -> Self:
        limit = super().__new__(cls, most)
        limit.sentence = sentence
        return limit

    def refusal(self) -> Refused:
        return Refused(self.sentence.format(n=number(self), mb=number(self // 1_000_000)))

    def check(self, count: float) -> None:
        if count > self:
            raise self.refusal()
