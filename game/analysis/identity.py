"""What a pattern is: the answer that `identify` gives, and its wording."""

from dataclasses import asdict, dataclass, field
from fractions import Fraction

from game.model.messages import Text


@dataclass(frozen=True)
class Identity:
    """Fields that do not apply to the kind are None."""

    kind: str
    """One of: still life, oscillator, spaceship, gun, dies, settles, unknown."""
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    generation: int | None = None
    population: int | None = None
    tried: int = field(default=0, compare=False, repr=False)
    """How many generations were run before giving up."""

    def fields(self) -> dict[str, object]:
        return {
            name: value
            for name, value in asdict(self).items()
            if value is not None and name != "tried"
        }

    @property
    def speed(self) -> Text | None:
        """Such as "c/4 diagonal", where c is one cell a generation."""
        if self.dx is None or self.dy is None or not self.period:
            return None
        minor, major = sorted([abs(self.dx), abs(self.dy)])
        if 0 < minor < major:
            return Text("({dx},{dy})c/{period} oblique", dx=major, dy=minor, period=self.period)
        ratio = Fraction(major, self.period)
        speed = f"{ratio.numerator if ratio.numerator > 1 else ''}c/{ratio.denominator}"
        speed = speed.removesuffix("/1")
        return (
            Text("{speed} diagonal", speed=speed)
            if minor
            else Text("{speed} orthogonal", speed=speed)
        )

    @property
    def text(self) -> Text:
        return Text(
            _WORDING[self.kind].template, **self.fields(), speed=self.speed, tried=self.tried
        )

    def __str__(self) -> str:
        return str(self.text)


_WORDING = {
    "still life": Text("Still life: it never changes"),
    "oscillator": Text("Oscillator with period {period}"),
    "spaceship": Text("Spaceship with period {period}, moving at {speed}"),
    "gun": Text("Gun with period {period}"),
    "dies": Text("Dies at generation {generation:,}"),
    "settles": Text("Settles at generation {generation:,} with {population:,} cells"),
    "unknown": Text("Unknown after {tried:,} generations"),
}
