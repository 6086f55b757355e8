"""The colours of every figure. Text colours meet WCAG AA on `background`, `surface` and `highlight`."""

from dataclasses import dataclass

FONT = "'Source Sans','Source Sans 3','Source Sans Pro','Segoe UI',Helvetica,Arial,sans-serif"


@dataclass(frozen=True, slots=True)
class Theme:
    """Ramps run from low to high. Blue against orange survives every common colour blindness.

    `write` and its ramp are kept for what a word puts into the state.
    """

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
    write: str
    write_ramp: tuple[str, ...]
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
    write="#0b7f86",
    write_ramp=("#e6f0f0", "#bcdedd", "#7fc1c1", "#33999e", "#066a72"),
    gate_ramp=("#e9ecf1", "#ccd2db", "#adb5c3", "#8892a4", "#667085"),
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
    write="#4fcfd0",
    write_ramp=("#18242c", "#1a434b", "#20707a", "#38a6ab", "#74e3df"),
    gate_ramp=("#212834", "#343d4d", "#515c6f", "#727e92", "#97a2b4"),
    signed_ramp=("#ffb46e", "#b0601c", "#1d232e", "#3570bd", "#a3caff"),
    series=("#7db1ff", "#ffa559", "#55d1ae", "#e79bd3", "#e0d264", "#a3adbd"),
)

THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
