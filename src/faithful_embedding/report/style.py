"""The one look of all figures: a colour-blind-safe palette, with a fixed colour for each role."""

import seaborn as sns

PALETTE: list[str] = sns.color_palette("colorblind").as_hex()
BLUE, ORANGE, GREEN, RED, PURPLE, BROWN, PINK, GREY, YELLOW, SKY = PALETTE
INK = "#262626"

# Keys are lower case, so that this serves as `palette=` for a column of read-outs or verdicts.
COLOURS = {
    "measured": BLUE,
    "hebb": BLUE,
    "bayes": ORANGE,
    "ridge": GREEN,
    "direct": BLUE,
    "dual": ORANGE,
    "prediction": PURPLE,
    "exact": PURPLE,
    "floor": RED,
    "bound": INK,
    "baseline": GREY,
    "mapping 1": BLUE,
    "mapping 2": ORANGE,
    "mapping 3": GREEN,
    "holds": BLUE,
    "fails": RED,
    "inconclusive": ORANGE,
    "not-applicable": GREY,
}

# Widths in inches. Text stays legible on the page up to WIDE.
SINGLE = (6.4, 3.8)
WIDE = (9.0, 3.6)


def use_style() -> None:
    sns.set_theme(
        context="notebook",
        style="ticks",
        palette=PALETTE,
        font="DejaVu Sans",  # ships with matplotlib, so it is the same everywhere
        font_scale=0.9,
        rc={
            "axes.grid": True,
            "axes.spines.right": False,
            "axes.spines.top": False,
            "figure.constrained_layout.use": True,
            "figure.figsize": SINGLE,
            "grid.color": "#ebebeb",
            "legend.frameon": False,
            "lines.markersize": 5,
        },
    )
