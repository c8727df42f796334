"""Turn matplotlib figures into SVG that suits a light and a dark page."""

import base64
import io
import re
from html import unescape
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from PIL import Image

from bookbuild.running.capture import Output

# Stand-ins for the page's colors. Pixels keep them, so the ink is a gray that shows on any page.
INK, PAPER = "#7b7c7e", "#fefdfb"
MOST_SHAPES = 1000  # past this many marks or cells, pixels take less room than shapes
PIXELS_PER_INCH = 144

INKED = ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"]
BOX_PARTS = ["boxprops.color", "whiskerprops.color", "capprops.color", "flierprops.markeredgecolor"]
SETTINGS: Any = {
    **dict.fromkeys(INKED + [f"boxplot.{part}" for part in BOX_PARTS], INK),
    "patch.edgecolor": INK,
    "figure.facecolor": PAPER,
    "legend.facecolor": PAPER,
    "axes.facecolor": "none",
    "svg.fonttype": "none",
    "svg.hashsalt": "book",
}

# Text is laid out in DejaVu Sans. At that font's x-height, the page's own takes about as much room.
ROOT_STYLE = (
    "font-family:var(--sans,system-ui),sans-serif;font-size-adjust:.54;"
    "stroke-linejoin:round;stroke-linecap:butt"
)
TEXT_GROUP = re.compile(r'^ *<g id="words(\d+)">\n(?:(?!.*<g id="words).*\n)*', re.MULTILINE)
PLACE = re.compile(r' (?:d|x|y|width|height)="[^"]*"|(?:translate|rotate)\([^)]*\)')


def use_style(style: str) -> None:
    if style:
        mpl.rcParams.update(mpl.rc_params_from_file(style, use_default_template=False))
    mpl.rcParams.update(SETTINGS)


def figure_output(figure: Figure) -> Output:
    """One SVG, or for a figure with a `slider` attribute one for each position."""
    slider = getattr(figure, "slider", None)
    if slider is None:
        return {"kind": "figure", "frames": [to_svg(figure)]}
    return {
        "kind": "figure",
        "frames": [to_svg(slider.frame(index)) for index in range(len(slider.texts))],
        "slider": {"label": slider.label, "texts": slider.texts, "start": slider.start},
    }


def to_svg(figure: Figure) -> str:
    artists = figure.findobj()  # only once, since it works out every axis's ticks
    for artist in filter(is_crowded, artists):
        artist.set_rasterized(True)
    texts = [artist for artist in artists if isinstance(artist, Text)]
    for position, text in enumerate(texts):
        text.set_gid(f"words{position}")
    figure.patch.set_visible(False)
    figure.set_dpi(PIXELS_PER_INCH)
    file = io.StringIO()
    FigureCanvasSVG(figure).print_svg(file)  # savefig would draw it twice
    body = file.getvalue().split("</defs>", 1)[1].strip()  # without its global style rule
    body = TEXT_GROUP.sub(lambda group: anchor_lines(group[0], texts[int(group[1])]), body)
    width, height = figure.get_size_inches()
    return (
        f'<svg viewBox="0 0 {72 * width:g} {72 * height:g}" width="{96 * width:.0f}" '
        f'height="{96 * height:.0f}" style="{ROOT_STYLE}">'
        + re.sub(r"<[^>]+>(\n\s*)?", tidy_tag, body)
    )


def is_crowded(artist: Any) -> bool:
    if isinstance(artist, QuadMesh):
        return artist.get_coordinates().size > 2 * MOST_SHAPES  # type: ignore[union-attr]
    if isinstance(artist, Collection):
        return max(len(artist.get_offsets()), len(artist.get_paths())) > MOST_SHAPES  # type: ignore[arg-type]
    if isinstance(artist, Line2D) and artist.get_marker() != "None":
        return len(artist.get_xydata()) > MOST_SHAPES  # type: ignore[arg-type]
    return False


def anchor_lines(group: str, text: Any) -> str:
    """Keep several lines centered, or flush right, in a font of another width.

    Matplotlib gives only the left end of each.
    """
    side = text._multialignment or text.get_horizontalalignment()
    if side == "left":
        return group
    anchor, share = ("middle", 0.5) if side == "center" else ("end", 1)

    def anchored(line: re.Match[str]) -> str:
        measure = text_to_path.get_text_width_height_descent
        width, _, _ = measure(unescape(line[2]), text.get_fontproperties(), ismath=False)
        return f'<text x="{share * width:f}" text-anchor="{anchor}"{line[1]}>{line[2]}</text>'

    return re.sub(r'<text( style="[^"]*" transform="[^"]*")>([^<]*)</text>', anchored, group)


def tidy_tag(found: re.Match[str]) -> str:
    """One tag with the page's colors and font, and without digits or names that nobody needs."""
    if found[0].startswith("<image"):
        return re.sub(r'data:image/png;base64,([^"]+)', smaller_image, found[0])
    tag = " ".join(found[0].split()).replace(INK, "currentColor").replace(PAPER, "var(--paper)")
    tag = re.sub(r'^<g id="[^"]*"', "<g", tag)
    tag = re.sub(r"font-family: 'DejaVu Sans'[^;\"]*;? ?", "", tag)
    return PLACE.sub(lambda place: re.sub(r"(\.\d\d)\d+", r"\1", place[0]), tag)


def smaller_image(found: re.Match[str]) -> str:
    file = io.BytesIO()
    image = Image.open(io.BytesIO(base64.b64decode(found[1])))
    image.save(file, "webp", quality=80, alpha_quality=60, method=2)
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
