"""Effects on the selected mage."""

from tracker.actions import afflictions, forms, secrets
from tracker.actions.views import EffectView, FieldView, Report
from tracker.base.errors import Refused
from tracker.base.spans import span_short, span_words
from tracker.tui.desk import Desk
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import Option
from tracker.tui.drawings import mages
from tracker.tui.flows.asking import YES, fill, given, pick, secrecy_option, switch, tell

_LEFT_HELP = "A span such as 3d or 2 weeks; or encounter, or never."


async def manage(desk: Desk) -> None:
    mage = desk.mage
    if not mage.effects:
        raise Refused(f"{mage.name} has no effects. Press g to give one.")
    options = [
        Option(each, each.name, "" if each.minutes_left is None else f"{span_words(each.minutes_left)} left")
        for each in mage.effects
    ]
    effect = await pick(desk, f"{mage.name}'s effects", options) if len(options) > 1 else mage.effects[0]
    if effect:
        await _act_on(desk, mage.name, effect)


async def _act_on(desk: Desk, name: str, effect: EffectView) -> None:
    options = [
        Option("end", "End it", key="d"),
        *[Option("cure", "Apply a remedy to it", key="h")] * bool(effect.cures),
        Option("retime", "Change its time left", key="e"),
        secrecy_option(effect.secret),
    ]
    wish = await pick(
        desk,
        f"{name}: {effect.name}",
        options,
        lambda width: [mages.effect_line(effect, width), *mages.effect_details(effect, width)],
    )
    if wish == "end":
        await tell(desk, afflictions.end(desk.session, name, effect.ref))
    elif wish == "cure":
        remedies = [
            Option(key, title)
            for key, (title, _) in forms.remedy_choices(desk.session.look(), name).items()
            if title in effect.cures
        ]
        if remedy := await pick(desk, f"A remedy for {effect.name}", remedies):
            await tell(desk, afflictions.cure(desk.session, name, remedy, effect.ref))
    elif wish == "retime":
        field = FieldView(
            "left", "Time left", span_short(effect.minutes_left) if effect.minutes_left else "", help=_LEFT_HELP
        )
        await fill(
            desk,
            f"{name}: {effect.name}",
            [field],
            lambda typed: afflictions.retime(desk.session, name, effect.ref, typed["left"]),
        )
    elif wish:
        secrets.set_hidden(desk.session, name, effect.ref, wish == "hide")


async def cure(desk: Desk) -> None:
    mage = desk.mage
    remedies = sorted(forms.remedy_choices(desk.session.look(), mage.name).items(), key=lambda each: not each[1][1])
    if not remedies:
        raise Refused(f"{mage.ruleset_name} has no remedies. Press x to end an effect.")
    options = [Option(key, title, f"ends {', '.join(ended)}" * bool(ended)) for key, (title, ended) in remedies]
    if remedy := await pick(desk, f"A remedy for {mage.name}", options):
        await tell(desk, afflictions.cure(desk.session, mage.name, remedy))


async def afflict(desk: Desk) -> None:
    name, look = desk.mage.name, desk.session.look()
    options = [Option(key, title, text) for key, (title, text) in forms.effect_choices(look, name).items()]
    key = await pick(desk, f"Give {name} an effect", [*options, Option("", "Invent one…")], search=True)
    if key == "":
        await _invent(desk, name)
    elif key:
        fields = [
            FieldView("--left", "Time left", default="as the rules say", help=_LEFT_HELP),
            FieldView(
                "--age", "Age", default="new", help="How long it has run already, such as 15d for its third week."
            ),
            *forms.effect_form(look, name, key),
            switch("--secret", "Secret"),
        ]
        spell = next((field.default for field in fields if field.key == "--spell"), "")

        def submit(typed: Typed) -> Report:
            return afflictions.afflict(
                desk.session,
                name,
                key,
                given(typed),
                typed["--left"],
                typed["--age"],
                typed.get("--spell") or spell,
                typed["--secret"] == YES,
            )

        await fill(desk, f"{name}: {next(each.label for each in options if each.value == key)}", fields, submit)


async def _invent(desk: Desk, name: str) -> None:
    fields = [
        FieldView("--title", "Name"),
        FieldView("--left", "Lasts", default="never ends", help=_LEFT_HELP),
        FieldView("--text", "Text"),
        FieldView("--casting", "Casting", help="Added to casting rolls, such as -2."),
        switch("--bars", "Bars casting"),
        switch("--secret", "Secret"),
        *forms.changes_form(desk.session.look(), name),
    ]

    def submit(typed: Typed) -> Report:
        bars, secret = typed["--bars"] == YES, typed["--secret"] == YES
        return afflictions.invent(
            desk.session,
            name,
            typed["--title"],
            given(typed),
            typed["--left"],
            typed["--text"],
            typed["--casting"],
            bars,
            secret,
        )

    await fill(desk, f"A new effect on {name}", fields, submit)
