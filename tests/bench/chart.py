"""Draws the medians of CPU and bytes as an SVG bar chart."""

from runs import Figures

# Each is a suffix of the runs' names, a label and a colour.
SERIES = [(" peer", "Colyseus, tuned", "#d98e32"), ("", "Volley", "#2f6fd0"),
          (" floor", "no game at all", "#9aa3ad")]
PANELS = [("cpu_us_per_player_second", "Server CPU, microseconds a player-second"),
          ("bytes_per_client_second", "Payload, bytes a client-second")]
LEFT, PANEL_WIDTH, LONGEST_BAR, TOP, ROW = 110, 350, 280, 44, 18
GROUP = ROW * (len(SERIES) + 1)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'


def bar(x: float, y: float, width: float, colour: str, label: str) -> str:
    return (f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{ROW - 3}" '
            f'fill="{colour}"/>{text(x + width + 5, y + 12, label)}')


def draw_panel(
    left: int, figure: str, workloads: list[str], medians: dict[str, Figures]
) -> list[str]:
    bars = [(TOP + group * GROUP + row * ROW, colour, medians[name + suffix][figure])
            for group, name in enumerate(workloads)
            for row, (suffix, _, colour) in enumerate(SERIES)
            if figure in medians.get(name + suffix, {})]
    most = max(value for _, _, value in bars)
    return [bar(left, y, LONGEST_BAR * value / most, colour, f"{value:,.0f}")
            for y, colour, value in bars]


def draw_chart(workloads: list[str], medians: dict[str, Figures]) -> str:
    legend = TOP + len(workloads) * GROUP
    width, height = LEFT + len(PANELS) * PANEL_WIDTH, legend + 2 * ROW
    parts = [text(12, TOP + at * GROUP + ROW + 12, name) for at, name in enumerate(workloads)]
    for at, (figure, title) in enumerate(PANELS):
        parts.append(text(LEFT + at * PANEL_WIDTH, TOP - ROW, title, 'font-weight="bold"'))
        parts += draw_panel(LEFT + at * PANEL_WIDTH, figure, workloads, medians)
    parts += [bar(LEFT + at * 150, legend, ROW - 3, colour, label)
              for at, (_, label, colour) in enumerate(SERIES)]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="12" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
