"""The chart on the performance page."""

from matplotlib.figure import Figure


def draw_chart(ratios, file):
    """`ratios` maps a map's name to its speed-up."""
    names = sorted(ratios, key=ratios.get)
    figure = Figure(figsize=(7.5, 5.5), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(names, [ratios[name] for name in names], color="#2f6fb7")
    axes.bar_label(bars, fmt="%.1f×", padding=3, fontsize=8)
    axes.set(xlabel="times faster than the fastest peer on that map")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.margins(y=0.01)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=100)
