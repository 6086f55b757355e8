"""The colours of every figure. Text colours meet WCAG AA on `background`, `surface` and `highlight`."""

from dataclasses import dataclass

FONT = "'Source Sans','Source Sans 3','Source Sans Pro','Segoe UI',Helvetica,Arial,sans-serif"


@dataclass(frozen=True, slots=True)
class Theme:
    """Ramps run from low to high. Blue against orange survives every common colour blindness."""

    name: str
    background: str
    surface: str
    highlight: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    positive: str
    negative: str
    warning: str
    reference: str
    gate_ramp: tuple[str, ...]
    signed_ramp: tuple[str, ...]
    series: tuple[str, ...]


LIGHT = Theme(
    name="light",
    background="#ffffff",
    surface="#f6f7f9",
    highlight="#eaf1fc",
    line="#dde1e7",
    text="#1b2230",
    muted="#586274",
    faint="#7c8697",
    accent="#1f5fc4",
    positive="#1f5fc4",
    negative="#ad4a00",
    warning="#8f5200",
    reference="#00705a",
    gate_ramp=("#fbf7e8", "#bfe0c3", "#62b0a8", "#2d7291", "#22305f"),
    signed_ramp=("#a84400", "#eda05c", "#f3f3f3", "#74a7e0", "#174a9e"),
    series=("#1f5fc4", "#c25700", "#00846a", "#a8478f", "#7a6a00", "#586274"),
)

DARK = Theme(
    name="dark",
    background="#11151c",
    surface="#191f29",
    highlight="#1b2940",
    line="#2c3443",
    text="#e7ebf2",
    muted="#a3adbd",
    faint="#6f7b8f",
    accent="#7db1ff",
    positive="#7db1ff",
    negative="#ffa559",
    warning="#f2c063",
    reference="#55d1ae",
    gate_ramp=("#171c33", "#234f73", "#348c94", "#86c7a6", "#eef0c8"),
    signed_ramp=("#ffb46e", "#b0601c", "#1d232e", "#3570bd", "#a3caff"),
    series=("#7db1ff", "#ffa559", "#55d1ae", "#e79bd3", "#e0d264", "#a3adbd"),
)

THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
