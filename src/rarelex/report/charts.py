"""The charts, as Matplotlib figures. Importing this module is slow."""

import base64
import io
from collections.abc import Mapping
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rarelex.evaluation import Evaluation, Reliability

# Okabe and Ito's colours, which readers with any colour vision tell apart.
_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#d55e00")
_INK, _FAINT, _RULE = "#1c2430", "#5c6675", "#e3e7ec"
_TITLES = ("Accuracy (P@1)", "Mean margin", "Hubness: targets retrieved over twice")


def by_bin(runs: Mapping[str, Evaluation]) -> Figure:
    """Accuracy, margin and T_2(N_1) by frequency, a line for each run (Huang et al. 2020, figures 1-3)."""
    figure, (accuracy, margin, tail) = _panels(*_TITLES)
    for (name, run), colour in zip(runs.items(), _COLOURS, strict=False):
        bins = run.bands.values()
        places = range(1, len(bins) + 1)
        style: dict[str, Any] = {"color": colour, "linewidth": 1.6, "marker": "o", "markersize": 2.5}
        accuracy.plot(places, [part.p_at_1.value for part in bins], label=name, **style)
        margin.plot(places, [part.margin.value if part.margin else np.nan for part in bins], **style)
        tail.plot(places, [part.n_1.tail for part in bins], clip_on=False, **style)
    for axes in (accuracy, margin, tail):
        axes.set_xlabel("frequency bin, from frequent to rare", color=_FAINT)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _scale(accuracy, margin, tail)
    figure.legend(loc="outside lower center", ncols=len(runs), frameon=False, labelcolor=_INK)
    return figure


def by_band(runs: Mapping[str, Evaluation]) -> Figure:
    """The same three figures for a few named bands, as bars, with the 95% interval of the first two."""
    figure, (accuracy, margin, tail) = _panels(*_TITLES)
    bands = next(iter(runs.values())).bands
    places, width = np.arange(len(bands)), 0.7 / len(runs)
    for index, (name, run) in enumerate(runs.items()):
        at = places + (index - (len(runs) - 1) / 2) * width
        parts = run.bands.values()
        for axes, estimates in ((accuracy, [s.p_at_1 for s in parts]), (margin, [s.margin for s in parts])):
            value, low, high = np.array(
                [(e.value, e.low, e.high) if e else [np.nan] * 3 for e in estimates]
            ).T
            label = name if axes is accuracy else None
            axes.bar(at, value, width, color=_COLOURS[2 * index], label=label)
            axes.vlines(at, low, high, color=_INK, linewidth=1)
        tail.bar(at, [part.n_10.tail for part in parts], width, color=_COLOURS[2 * index], alpha=0.3)
        tail.bar(at, [part.n_1.tail for part in parts], width, color=_COLOURS[2 * index])
    tail.set_xlabel("dark: as the first answer; light: among the ten best", color=_FAINT, fontsize=9)
    copy = [part.copy for part in bands.values()]
    accuracy.hlines(
        copy, places - 0.4, places + 0.4, color=_COLOURS[3], linewidth=2, label="copying the word"
    )
    for axes in (accuracy, margin, tail):
        axes.set_xticks(places, [name.replace(" ", "\n", 1).replace("–", "–\n") for name in bands])
        axes.set_xlim(-0.6, len(bands) - 0.4)
    _scale(accuracy, margin, tail)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, labelcolor=_INK)
    return figure


def confidence(calibration: Reliability) -> Figure:
    """The reliability diagram, and precision against coverage."""
    figure, (reliability, trade) = _panels("Reliability", "Precision against coverage")
    bins, cuts = calibration.bins, calibration.cuts
    reliability.plot((0, 1), (0, 1), color=_FAINT, linewidth=1, linestyle="--", label="perfectly calibrated")
    reliability.legend(frameon=False, labelcolor=_FAINT, loc="upper left")
    curves = (
        (reliability, [(b.confidence, b.accuracy) for b in bins], "mean confidence of a tenth of the words"),
        (trade, [(cut.coverage, cut.precision) for cut in cuts], "share of the words kept, surest first"),
    )
    for axes, points, label in curves:
        axes.plot(*zip(*points, strict=True), color=_COLOURS[0], marker="o", markersize=4, clip_on=False)
        axes.set(xlim=(0, 1), ylim=(0, 1))
        axes.set_xlabel(label, color=_FAINT)
        axes.set_ylabel("right", color=_FAINT)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def data_uri(figure: Figure) -> str:
    """The figure as an SVG address. The same figure gives the same bytes."""
    svg = io.BytesIO()
    with mpl.rc_context({"svg.hashsalt": "rarelex"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def _panels(*titles: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(11.5, 3.5), layout=ConstrainedLayoutEngine(wspace=0.05))
    panels = [figure.add_subplot(1, len(titles), place) for place in range(1, len(titles) + 1)]
    for axes, title in zip(panels, titles, strict=True):
        axes.set_title(title, loc="left", fontsize=10.5, fontweight="bold", color=_INK, pad=10)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.spines["bottom"].set_color(_FAINT)
        axes.tick_params(length=0, pad=5, labelsize=9, colors=_FAINT)
        axes.grid(axis="y", color=_RULE)
        axes.set_axisbelow(True)
    return figure, panels


def _scale(accuracy: Axes, margin: Axes, tail: Axes) -> None:
    accuracy.set_ylim(0, min(max(accuracy.get_ylim()[1], 0.05), 1.02))
    accuracy.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    accuracy.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    margin.axhline(0, color=_FAINT, linewidth=0.8)
    tail.set_ylim(0, max(tail.get_ylim()[1], 4))
    tail.yaxis.set_major_locator(MaxNLocator(6, integer=True))
