"""Drawing sampled rates and error curves."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from faithful_embedding.report.style import COLOURS

_TICKS = (0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


def plot_rates(
    axes: Axes, rates: pd.DataFrame, x: str, label: str | None, colour: str = COLOURS["measured"]
) -> None:
    """Points at the column `measured`, with bars from `low` to `high`."""
    bars = [rates.measured - rates.low, rates.high - rates.measured]
    axes.errorbar(rates[x], rates.measured, bars, fmt="o", color=colour, label=label, linewidth=1)


def label_errors(axes: Axes, x_label: str) -> None:
    """Logarithmic axes for the error curves drawn so far. An error of 0 stays in view."""
    errors = np.concatenate([line.get_ydata() for line in axes.lines])
    axes.set_xscale("log", base=2)
    axes.set_xlabel(x_label)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set_yscale("symlog", linthresh=_TICKS[1], linscale=0.3)
    axes.minorticks_off()
    axes.set_yticks(_TICKS, [f"{100 * tick:g}%" for tick in _TICKS])
    axes.set_ylim(0.7 * errors.min(), 1.3 * max(errors.max(), _TICKS[1]))
