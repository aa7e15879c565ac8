"""The themes, and the named styles in which all text is drawn."""

from functools import lru_cache

from rich.console import Console
from rich.theme import Theme as Styles
from textual.theme import BUILTIN_THEMES, Theme

NIGHT, DAY, TERMINAL = "miscast-night", "miscast-day", "miscast-terminal"

# With 256 colours, Rich rounds a dark tint to a harsh navy, unless its saturation is under 15%, which gives a grey.
THEMES = {
    NIGHT: Theme(
        NIGHT,
        primary="#b79cff",
        secondary="#6fc3f0",
        accent="#f2c46d",
        warning="#f59fd6",
        error="#ff7a85",
        success="#7fdca4",
        foreground="#e4e0f2",
        background="#16151b",
        surface="#1f1d25",
        panel="#302d3a",
        variables={"muted": "#9a95ad", "rule": "#4a426b"},
    ),
    DAY: Theme(
        DAY,
        primary="#5b2cb8",
        secondary="#116a9c",
        accent="#8a5a00",
        warning="#a3237a",
        error="#b81f2b",
        success="#17742c",
        foreground="#2a2833",
        background="#faf6ee",
        surface="#fffdf8",
        panel="#e9e1d2",
        dark=False,
        variables={"muted": "#6b6380", "rule": "#bbb5c2"},
    ),
    # The terminal's own 16 colours on its own background, be that dark or light.
    TERMINAL: Theme(
        TERMINAL,
        primary="ansi_magenta",
        secondary="ansi_cyan",
        accent="ansi_magenta",
        warning="ansi_magenta",
        error="ansi_red",
        success="ansi_green",
        foreground="ansi_default",
        background="ansi_default",
        surface="ansi_default",
        panel="ansi_default",
        boost="ansi_default",
        ansi=True,
        variables=BUILTIN_THEMES["ansi-dark"].variables | {"muted": "ansi_default", "rule": "ansi_default"},
    ),
}
TITLES = {NIGHT: "Night", DAY: "Day", TERMINAL: "The terminal's own colours"}


def first_theme(remembered: str, console: Console, no_color: bool) -> str:
    if no_color:
        return TERMINAL
    if remembered in THEMES:
        return remembered
    return TERMINAL if console.color_system in ("standard", "windows") else NIGHT


@lru_cache
def painter(name: str) -> Console:
    """A console that knows the theme's styles by name. It measures and styles text, and prints nothing."""
    theme = THEMES[name]
    colors = {
        "title": theme.primary,
        "pool": theme.secondary,
        "key": theme.accent,
        "hurt": theme.error if theme.ansi else theme.accent,  # a terminal's yellow is lost on white
        "secret": theme.warning,
        "harm": theme.error,
        "help": theme.success,
        "muted": theme.variables["muted"],
        "rule": theme.variables["rule"],
    }
    styles = {role: str(color).removeprefix("ansi_").replace("default", "dim") for role, color in colors.items()}
    styles |= {"plain": "none", "label": "bold", "title": f"bold {styles['title']}", "key": f"bold {styles['key']}"}
    styles |= {f"{role}.badge": f"bold reverse {styles[role]}" for role in ("title", "harm", "help", "secret", "key")}
    styles |= {f"{role}.strong": f"bold {styles[role]}" for role in ("harm", "help")}
    styles |= {"cursor": f"reverse {styles['title']}", "plain.badge": "bold reverse", "plain.strong": "bold"}
    styles["down"] = f"not bold {styles['muted']}"
    return Console(theme=Styles(styles), quiet=True)
