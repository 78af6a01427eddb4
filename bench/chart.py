"""The chart on the performance page."""

from matplotlib.figure import Figure


def draw_chart(ratios, file):
    """`ratios` maps a map's name to its (solve, floor) speed-ups."""
    names = sorted(ratios, key=ratios.get)
    solve, floor = zip(*map(ratios.get, names), strict=True)
    figure = Figure(figsize=(7.5, 5.5), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(names, solve, color="#2f6fb7", label="solve")
    axes.bar_label(bars, fmt="%.1f×", padding=3, fontsize=8)
    axes.plot(
        floor, names, "|", color="#e06010", markersize=11, mew=2, label="floor: the list alone"
    )
    axes.set(xscale="log", xlim=(1, None), xlabel="times faster than the fastest peer on that map")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.margins(y=0.01)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    figure.savefig(file, dpi=100)
