"""The themes, as a terminal of 256 colours shows them."""

import pytest
from rich.color import Color, ColorSystem

from tracker.tui.themes import DAY, NIGHT, THEMES


def in_256(color):
    return Color.parse(color).downgrade(ColorSystem.EIGHT_BIT).get_truecolor()


def luminance(color):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("name", [NIGHT, DAY])
def test_backgrounds_stay_grey_and_each_role_keeps_a_readable_colour_of_its_own(name):
    theme = THEMES[name]
    for ground in (theme.background, theme.surface, theme.panel):
        assert len(set(in_256(ground))) == 1
    roles = [theme.primary, theme.secondary, theme.accent, theme.warning, theme.error, theme.success]
    inks = [in_256(color) for color in (*roles, theme.foreground, theme.variables["muted"])]
    assert len(set(inks)) == len(inks)
    for ink in inks:
        darker, lighter = sorted([luminance(ink), luminance(in_256(theme.background))])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5  # WCAG's least contrast for text
