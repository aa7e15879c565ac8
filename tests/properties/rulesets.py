"""Makes random rulesets. A part calls only those that come after it in `PARTS`, so that every cast and night ends."""

PARTS = (
    ("table", "main"),
    ("routine", "backlash"),
    ("table", "minor"),
    ("effect", "fever"),
    ("effect", "hex"),
    ("table", "dreams"),
    ("routine", "twitch"),
    ("table", "weather"),
    ("action", "recharge"),
    ("action", "hurt"),
    ("effect", "daze"),
    ("effect", "glow"),
)
EFFECTS = [name for kind, name in PARTS if kind == "effect"]
ENTRIES = ["rift", "beast"]
LOCALS = ["first", "second", "third"]
POOLS = ["mana", "health"]
DICE = ["1d4", "1d6", "2d4", "1d6 + 1", "1d4!"]
NEW_DICE = ["3d4kh2", "2d6kl", "1d6r1", "4d6cs>=5", "2dF + 2", "1d4 adv", "d66 / 11", "(tier)d4", "roll(tier_dice)"]
TIERS = ["{min(max(strain, 1), 3)}", "{1-3}", "{tier}"]
WITH_A_SPELL = ("main", "backlash", "minor", "fever", "recharge")  # only what has a spell in hand reaches these


def parts_after(caller):
    return PARTS[[name for _, name in PARTS].index(caller) + 1 :] if caller else PARTS


class RulesetMaker:
    """`known` is the list of numbers that have a value at a step; the step adds those that it names.

    A `careless` maker sometimes reads a name that only some paths have given a value.
    """

    def __init__(self, rng, version, careless=False):
        self.rng = rng
        self.version = version
        self.has_spell = False
        self.careless = careless
        self.parts = [part for part in PARTS if version > 1 or part[1] not in ("weather", "recharge", "hurt")]

    def one_of(self, *options):
        return self.rng.choice(options)

    def chance(self, probability):
        return self.rng.random() < probability

    def some_of(self, probability, **keys):
        return {key: value for key, value in keys.items() if self.chance(probability)}

    def is_new(self, probability):
        """Whether to use something that format 1 lacks."""
        return self.version > 1 and self.chance(probability)

    def made(self, part, make, *arguments):
        """Makes one part. Only a part that has a spell in hand may read its fields."""
        self.has_spell = part == "casting" or part in WITH_A_SPELL
        result = make(*arguments)
        self.has_spell = False
        return result

    # Expressions

    def dice(self):
        new_dice = NEW_DICE if self.has_spell else NEW_DICE[:-2]
        return self.one_of(*new_dice if self.is_new(0.4) else DICE)

    def number(self, known):
        if self.careless and self.chance(0.01):
            return self.one_of(*LOCALS, "depth", "age", "ticks", "size", "cost", "echo", "natural('first')")
        if known and self.chance(0.5):
            return self.one_of(*known)
        if self.is_new(0.25):
            of_the_spell = ["toll", "charges", "tier"] if self.has_spell else []
            return self.one_of("slots2", "sustaining", "count('daze')", *of_the_spell)
        return self.one_of("1", "2", "3", "might", "strain", "mana", "reach", "harshness", "maximum('mana')")

    def amount(self, known):
        """From 0 to 5, so that nothing grows without end."""
        first, second = self.number(known), self.number(known)
        source = self.one_of(first, f"{first} + {second}", f"{first} / 2", f"{first} if {self.test(known)} else 1")
        return f"max(0, min(5, {source}))"

    def test(self, known):
        if self.chance(0.35):
            return self.presence()
        if "age" in known and self.chance(0.4):
            return f"age > {self.one_of(60, 1500, 4000)}"
        return f"{self.number(known)} {self.one_of('>', '<', '>=', '!=')} {self.rng.randint(1, 6)}"

    def presence(self):
        found = self.one_of(f"has('{self.one_of(*EFFECTS)}')", f"in_world('{self.one_of(*ENTRIES)}')")
        return self.one_of(found, f"not {found}")

    def text(self, known):
        return f"{self.one_of('Sparks', 'Smoke', 'Frost')} for {{mage}}: {{{self.number(known)}}}"

    def duration(self, may_roll):
        return f"{self.one_of('1d4', '2', '3') if may_roll else self.one_of(1, 2, 3)} {self.one_of('hours', 'days')}"

    def length(self, may_roll):
        """As `duration`, but it may be no amount of time."""
        if self.is_new(0.3):
            return self.one_of("until sleep", "until dawn", "3 rounds")
        return self.duration(may_roll)

    # Steps

    def steps(self, known, caller=None, on_clock=False, depth=0):
        return [self.step(known, caller, on_clock, depth) for _ in range(self.rng.randint(1, 2 if depth else 3))]

    def step(self, known, caller, on_clock, depth):
        if depth > 1 or self.chance(0.6):
            return self.action(known, caller, on_clock, depth)
        condition, taken, skipped = self.test(known), list(known), list(known)
        step = {**self.action(taken, caller, on_clock, depth), "if": condition}
        if self.chance(0.4):
            step["else"] = self.steps(skipped, caller, on_clock, depth + 1)
        elif self.chance(0.1) and self.may_roll(on_clock):
            return {"end": self.one_of("success", "failure", "row"), "if": condition}
        is_sloppy = self.careless and self.chance(0.15)
        known += [name for name in taken if name not in known and (name in skipped or is_sloppy)]
        return step

    def may_roll(self, on_clock):
        return self.version > 1 or not on_clock

    def action(self, known, caller, on_clock, depth):
        if self.is_new(0.3):
            return self.new_action(known, caller, on_clock, depth)
        kinds = ["let", "say", "change", "change", "call", "call", "call", "remove", "then"]
        if self.may_roll(on_clock):
            kinds += ["roll", "roll", "ask", "world"]
        if self.version > 1:
            kinds += [self.one_of("hint", "note", "forget")]
        match self.one_of(*kinds):
            case "let":
                name, value = self.one_of(*LOCALS), self.amount(known)
                known.append(name)
                return {"let": {name: value}}
            case "roll":
                known.append(self.one_of(*LOCALS))
                return {"roll": self.dice(), "as": known[-1]}
            case "ask":
                return self.question(known, caller)
            case "change":
                way = self.one_of({"by": self.amount(known)}, {"by": f"0 - {self.amount(known)}"}, {"to": 4})
                return {"change": self.one_of(*POOLS, "strain", "might"), **way}
            case "call":
                return self.call(known, caller, on_clock)
            case "remove":
                return {"remove": self.one_of(*EFFECTS)}
            case "then" if depth < 2:
                return {"then": self.steps(known, caller, on_clock, depth + 1)}
            case "world":
                given = self.some_of(0.3, **{"for": self.duration(True), "with": {"size": self.amount(known)}})
                return {"world": self.one_of(*ENTRIES), **given}
            case "hint":
                return {"hint": ["A chill", "A whisper"]}
            case "note":
                return {"note": self.text(known)}
            case "forget":
                return {"forget": "stalest"}
        return self.saying(known)

    def new_action(self, known, caller, on_clock, depth):
        def inner():
            return self.steps(list(known), caller, on_clock, depth + 1)

        kinds = ["repeat", "choose", "slots", "charges", "seal", "omen", "remove", "release", "lands", "mood"]
        match self.one_of(*kinds):
            case "repeat" if depth < 2:
                return {"repeat": f"min(2, {self.amount(known)})", "steps": inner()}
            case "choose" if depth < 2:
                word, cases = ("school", ["fire", "frost"]) if self.has_spell else ("mood", ["calm", "wild"])
                return self.one_of(
                    {"choose": self.amount(known), "cases": {"2 or less": inner(), "3+": inner()}},
                    {"choose": word, "cases": {case: inner() for case in cases}},
                )
            case "charges":
                is_own = self.has_spell and self.chance(0.5)
                which = {} if is_own else {"spell": self.one_of("all", "random", "'Bolt'")}
                return {"change": "charges", **self.one_of({"by": -1}, {"by": 1}, {"to": 2}), **which}
            case "seal":
                return {"effect": "seal", "spell": self.one_of("all", "random", "'Bolt'")}
            case "omen" if self.has_spell and ("effect", "daze") in parts_after(caller):
                return {self.one_of("effect", "remove"): "{omen}"}
            case "remove":
                which = self.some_of(0.4, spell=self.one_of("all", "random", "'Bolt'"))
                return {"remove": self.one_of(*EFFECTS, "seal"), "count": self.one_of(1, self.amount(known)), **which}
            case "mood":
                return {"change": "mood", "to": self.one_of("calm", f"'wild' if {self.test(known)} else 'calm'")}
            case "release":
                return {"release": self.one_of("spells", "sustained")}
            case "lands" if not on_clock:
                return self.landing(known)
        return {"change": f"slots{self.one_of(*TIERS if self.has_spell else TIERS[:-1])}", "by": self.one_of(-1, 1)}

    def landing(self, known):
        if self.chance(0.2):
            return {"world": self.one_of(*ENTRIES), "holds_spell": True}
        where = self.one_of({"lands": "targets"}, {"lands": "caster"}, {"lands": "named", "asks": "ally", "on": "ally"})
        how = self.some_of(0.25, scale=self.one_of("double", "half"), reversed=True, locked=True, no_save=True)
        return where | how | self.some_of(0.3, **{"with": {"boost": self.amount(known)}})

    def saying(self, known):
        return {"say": self.text(known), **self.some_of(0.2, audience=self.one_of("gm", "all"))}

    def question(self, known, caller):
        match self.one_of("depth", "dare", "ally"):
            case "depth":
                known.append("depth")
                return {"ask": "depth"}
            case "dare":
                return {"then": [{"ask": "dare"}, {"change": "strain", "by": 1, "if": "dare == 'yes'"}]}
        harm = (
            {"change": "health", "by": -1}
            if caller == "glow"
            else self.one_of({"effect": "glow"}, {"effect": "glow", "for": "1 day"})
        )
        return {"then": [{"ask": "ally"}, {**harm, "on": "ally"}]}

    def call(self, known, caller, on_clock):
        later = [part for part in parts_after(caller) if part in self.parts]
        if on_clock:
            later = [part for part in later if part in PARTS[4 if self.version > 1 else 6 :]]
        if not later:
            return self.saying(known)
        kind, name = self.one_of(*later)
        if kind == "routine":
            return {"run": name, "with": {"force": self.amount(known)}}
        if kind == "table":
            return {"table": name, **self.table_options()}
        if name == "recharge":
            return {"do": name, "with": {"spell": "'Bolt'"}}
        if name == "hurt":
            return {"do": self.one_of("hurt", "heal", "pay"), "with": {"amount": self.amount(known)}}
        lasts = self.length(self.may_roll(on_clock))
        return {"effect": name, **self.some_of(0.3, **{"for": lasts, "with": {"size": self.amount(known)}})}

    def table_options(self):
        return self.one_of({}, {}, {"dice": "1d4"}, {"only": "1-4"}, {"row": "1-2"})

    # Parts

    def row(self, table):
        known = []
        row = {}
        if self.chance(0.3):
            row["rolls"] = {"third": self.dice()}
            known.append("third")
        row["text"] = self.text(known)
        is_short = self.is_new(0.5)
        if is_short:
            row |= self.consequences(known, table)
        if not is_short or self.chance(0.5):
            row["steps"] = self.steps(known, table, on_clock=table in ("dreams", "weather"), depth=1)
        if self.chance(0.25):
            row |= {"secret": True, **self.some_of(0.6, cover="Something stirs.")}
        return row

    def consequences(self, known, table):
        amount, lasting = self.one_of(2, self.dice(), self.amount(known)), {"for": self.length(True)}
        way = self.one_of("lose", "gain")
        options = [
            {way: {self.one_of(*POOLS, "strain"): amount}},
            {way: {"might": amount}, **lasting},
            {way: {self.one_of(*POOLS): amount}, "for": "permanent"},
            {self.one_of("damage", "heal"): amount},
            {"effect": self.one_of("daze", "glow"), **self.some_of(0.5, **lasting)},
            {"effect": "Hiccups", "casting": self.one_of(-1, 1), **lasting},
            {"world": self.one_of(*ENTRIES, "Fog"), **self.some_of(0.5, **{"for": self.duration(True)})},
            {"harmless": True, **lasting},
        ]
        if table != "weather":
            options += [{"table": "weather"}]
        if table in ("main", "minor"):
            options += [{"bars": self.one_of("casting", "spell"), **lasting}]
        return self.one_of(*options)

    def table(self, name):
        if name == "dreams" and self.version == 1:
            return {"dice": "1d6", "rows": {key: {"text": self.text([])} for key in ("1-2", "3-6")}}
        table = {"dice": "1d6", "rows": {key: self.row(name) for key in ("1-2", "3", "4", "5-6")}}
        return table | {"miscast": False} if name == "weather" else table

    def effect(self, name):
        may_roll = self.version > 1 or name in EFFECTS[:2]
        effect = {
            "values": {"size": {"default": self.one_of("1d4", 2, self.amount([])) if may_roll else 2}},
            "text": self.one_of("It itches.", "It itches, by {size}.", "It {{itches}}."),
            "lasts": self.one_of(self.length(may_roll), "size days", "5 days", "encounter"),
            **self.some_of(0.5, stats={self.one_of("might", *POOLS): self.one_of("0 - size", "size", "0 - ticks")}),
            **self.some_of(0.2, halves=[self.one_of("might", *POOLS)], casting="0 - size", warning="Careful."),
            **self.some_of(0.3, single=True, secret=self.one_of("whole", "size"), cured_by=["salve"]),
            **self.some_of(0.1, bars=self.one_of("casting", "spell") if name == "fever" else "casting"),
        }
        for hook in ("on_start", "on_sleep", "on_end", *(["on_expiry"] if self.version > 1 else [])):
            if self.chance(0.4):
                effect[hook] = self.steps(["size", "age", "ticks"], name, on_clock=True, depth=1)
        if self.chance(0.5):
            effect["periodic"] = {
                "every": self.one_of("12 hours", "1 day", "2 days"),
                "text": f"The {name} throbs",
                "steps": self.steps(["size", "age", "ticks"], name, on_clock=True, depth=1),
                **self.some_of(0.3, after="size hours", aligned="harshness > 0"),
            }
            if self.is_new(0.3):
                effect["periodic"] |= {"every": "dawn"}
                effect["periodic"].pop("aligned", None)
            if self.is_new(0.3):
                effect["periodic"]["if"] = self.test(["size", "ticks"])
        return effect

    def entry(self):
        return {
            "values": {"size": {"default": self.one_of("1d4", 2)}},
            "text": "It looms, by {size}.",
            "lasts": self.one_of(self.duration(True), "size days"),
            **self.some_of(0.4, secret=True, announce="It bursts."),
        }

    def stats(self):
        def rest(by):
            return self.some_of(0.6, rest={"every": self.one_of("1 hour", "5 hours", "1 day", "reach hours"), "by": by})

        return {
            "might": {"default": self.rng.randint(2, 8), **self.some_of(0.5, min=1, max=12)},
            "mana": {"pool": True, "default": self.one_of(12, "might x 2", "reach + 6"), **rest(self.regain())},
            "health": {"pool": True, "default": 10, **self.some_of(0.3, min=-5), **rest(1)},
            "strain": {"harm": True, "default": 0, **self.some_of(0.4, max=self.one_of(6, "might")), **rest(-1)},
            "poise": {"default": self.one_of(3, "might + 1")},
        }

    def regain(self):
        return self.one_of(1, "reach", f"2 if {self.presence()} else 0")

    def casting(self):
        known = ["cost"]
        opening = self.one_of([], [{"ask": "dare"}, {"refuse": "No nerve", "if": "dare == 'no'"}], [{"ask": "depth"}])
        if opening == [{"ask": "depth"}]:
            known.append("depth")
        bars = self.some_of(0.3, bars=[{"if": "health < 1", "reason": "down"}], needs={"mana": "cost"})
        if self.is_new(0.6):
            return {"opening": opening, **self.declared_cast(known), **bars}
        steps = [
            {"let": {"force": "cost"}},
            {"change": "mana", "by": "0 - cost"},
            {
                "table": "main",
                "if": "miscast",
                "else": [{"roll": "1d6", "as": "luck"}, {"table": "main", "if": "luck + penalty < 4"}],
            },
            *self.steps(known),
        ]
        return {"opening": opening, "steps": steps, **bars}

    def declared_cast(self, known):
        return {
            "cost": self.one_of({"mana": "cost"}, {"slots{tier}": 1}, {"mana": "toll", "slots{tier}": "cost / 2"}),
            "steps": [{"let": {"force": "cost"}}],
            "roll": f"{self.one_of('1d6', '2d6kh', '3d4kl2')} + penalty",
            "success": self.one_of("4+", "roll > toll + 1"),
            "miscast": self.one_of("2 or less", "natural 1-3", "showing('roll', 1) > 0"),
            "table": "main",
            **self.some_of(0.4, still_works=True, on_miscast=self.steps(list(known), "main", depth=1)),
            **{
                hook: self.steps([*known, "roll"], depth=1)
                for hook in ("on_roll", "on_success", "on_failure")
                if self.chance(0.5)
            },
        }

    def actions(self):
        def with_amount(stat, by, *steps, **keys):
            return {"fields": {"amount": {}}, "steps": [{"change": stat, "by": by}, *steps], **keys}

        return {
            "hurt": with_amount("health", "-amount", *self.steps(["amount"], "hurt", on_clock=True, depth=1)),
            "heal": with_amount("health", "amount"),
            "pay": with_amount("mana", "-amount", needs={"mana": "amount"}),
            "recharge": {
                "fields": {"spell": {}},
                "steps": [{"change": "charges", "to": 3}, *self.made("recharge", self.steps, [], "recharge", True, 1)],
            },
        }

    def add_newer_parts(self, rules):
        """What the steps that format 1 lacks read and call."""
        rules["stats"]["slots{1-3}"] = {"pool": True, "default": self.one_of("5 - {n}", "reach + {n}")}
        rules["stats"]["mood"] = {"choices": ["calm", "wild"]}
        rules["spell"] |= {"charges": {"default": 3, "max": 3}, "school": {"choices": ["fire", "frost"]}}
        rules["spell"]["tier"] = {"default": 1, "min": 1, "max": 3}
        rules["lookups"] = {
            "toll": {"by": self.one_of("cost", "strain"), "values": {"1 or less": 1, "2-3": "reach", "4+": 4}},
            "omen": {"by": "school", "values": {"fire": "'glow'", "frost": "'daze'"}},
            "tier_dice": {"by": "tier", "dice": True, "values": {"1": "1d2", "2-3": "1d3"}},
        }
        rules["actions"] = self.actions()
        seal = {"bars": "spell", "lasts": self.length(False)}
        rules["effects"]["seal"] = seal | self.some_of(0.4, single=True, unless="cost > 1")
        casting = rules["casting"]
        casting |= {"offers": {"boost": {}}, **self.some_of(0.6, sustained="school == 'frost'")}
        if self.chance(0.5):
            casting["bars"] = [*casting.get("bars", []), {"if": "charges == 0", "reason": "worn out"}]

    def ruleset(self):
        rules = {
            "format": self.version,
            "name": "Generated",
            "stats": self.stats(),
            "spell": {"cost": {"default": 1, "max": 9}},
            "cast": {"target": {"text": True}},
            "house_rules": {"harshness": {"default": 1, "max": 3}},
            "questions": {
                "depth": {"ask": "How deep?", "default": 2, "max": 5},
                "dare": {"ask": "Does {mage} dare?", "choices": ["yes", "no"]},
                "ally": {"ask": "Who is near?", "people": "one"},
            },
            "formulas": {"reach": "might / 2 + 1", **({"echo": "first + 1"} if self.careless else {})},
            "remedies": {"salve": "Salve"},
            "casting": self.made("casting", self.casting),
            "sleep": {"steps": self.one_of([{"change": "mana", "by": 3}], self.steps([], on_clock=True, depth=1))},
            "routines": {
                "backlash": self.made("backlash", self.steps, ["force"], "backlash"),
                "twitch": self.steps(["force"], "twitch", on_clock=True),
            },
            "tables": {name: self.made(name, self.table, name) for kind, name in self.parts if kind == "table"},
            "effects": {name: self.made(name, self.effect, name) for name in EFFECTS},
            "world": {name: self.entry() for name in ENTRIES},
        }
        if self.version > 1:
            self.add_newer_parts(rules)
        return rules


class DiscreetMaker(RulesetMaker):
    """Adds secrets that the rest of the rules only speak of. One that moved a pool could not be hidden.

    `curse` and `blight` are secret, `wasting` is of secret size, and rows 7 and 8 of `main` have the same cover.
    """

    def presence(self):
        return f"has('{self.one_of(*EFFECTS)}')"

    def table_options(self):
        return self.one_of({}, {"dice": "1d4"}, {"row": "1-2"})

    def saying(self, known):
        found = self.one_of("has('curse')", "has('shadow')", "in_world('rift')", "in_world('beast')", "poise > 3")
        told = {"say": self.one_of(self.text(known), "Poise is {poise}"), "if": self.one_of(found, f"not {found}")}
        return {"then": [told]}

    def unseen_steps(self, *more):
        steps = [{"say": "It gnaws, by {size}, at {age}"}, *more]
        if self.version > 1:
            steps += [{"roll": "1d8"}, {"ask": "depth"}, {"world": "rift"}, {"note": "Gnawed"}, {"table": "omens"}]
        return self.rng.sample(steps, min(len(steps), 2))

    def unseen_effect(self, *more, **keys):
        return {
            "values": {"size": {"default": 2}},
            "text": "It gnaws, by {size}.",
            "stats": {"poise": "0 - size"},
            "lasts": "size + 40 days",
            "periodic": {"every": "1 day", "text": "It deepens", "steps": self.unseen_steps(*more)},
            **{hook: self.unseen_steps(*more) for hook in ("on_start", "on_sleep") if self.chance(0.6)},
            **keys,
        }

    def ruleset(self):
        rules = super().ruleset()
        rules["casting"].pop("on_miscast", None)  # a miscast must go straight to the covered rows
        shadow = {"effect": "shadow", "for": "30 hours"}
        wasting = self.unseen_effect(secret="size")
        for steps in (wasting["periodic"]["steps"], wasting.get("on_start", []), wasting.get("on_sleep", [])):
            steps[:] = [step for step in steps if "world" not in step]
        rules["effects"] |= {
            "curse": self.unseen_effect(shadow, secret="whole", casting=0, **self.some_of(0.5, warning="Cursed.")),
            "blight": self.unseen_effect(shadow, secret="whole"),
            "shadow": self.unseen_effect(on_end=self.unseen_steps()),
            "wasting": wasting,
        }
        rules["tables"]["omens"] = {"dice": "1d4", "rows": {"1-2": {"text": "A crow"}, "3-4": {"text": "An owl"}}}
        rules["tables"]["main"]["dice"] = "1d8"
        for key, effect in (("7", "curse"), ("8", "blight")):
            row = {"text": f"A {effect}", "secret": True, "cover": "The air chills.", "steps": [{"effect": effect}]}
            rules["tables"]["main"]["rows"][key] = row
        return rules


class SmallCastMaker(RulesetMaker):
    """Casts with so few dice that every throw can be played, and whose roll reads what the steps before it did."""

    def dice(self):
        return self.one_of("1d2", "1d2", "1d3", "2d2kh", "1d2r1", "2d2cs>=2", "1dF + 1", "roll(tier_dice)")

    def duration(self, may_roll):
        return super().duration(False)

    def table_options(self):
        return self.one_of({}, {}, {"row": "1"})

    def table(self, name):
        rows = {key: self.row(name) for key in ("1", "2")}
        # Effects' own steps reach `dreams`, so it tries the miscasts that come by that way.
        is_miscast = name in ("main", "minor") or (name == "dreams" and self.chance(0.6))
        return {"dice": "1d2", "rows": rows, "miscast": is_miscast}

    def effect(self, name):
        size = self.one_of("size", "0 - size")
        effect = super().effect(name) | {"values": {"size": {"default": self.one_of("1d2", 2, self.amount([]))}}}
        return effect | self.some_of(0.4, casting=size, stats={self.one_of("might", "strain", *POOLS): size})

    def entry(self):
        return super().entry() | {"values": {"size": {"default": 2}}}

    def casting(self):
        known = ["cost", *LOCALS]
        steps = [
            {"let": dict.fromkeys([*LOCALS, "force"], 1)},
            *self.steps(known, "minor"),
            *self.steps(known, "minor"),
        ]
        steps += self.steps(known) if self.chance(0.2) else []
        # Only the remainder by 4 is added, so that a change of 1 moves the odds however large the sum is.
        added = " + ".join([*(self.number(known) for _ in range(4)), "penalty", f"(1 if {self.presence()} else 0)"])
        return {
            "cost": self.one_of({"mana": "cost"}, {"slots{tier}": 1}),
            "steps": steps,
            "roll": f"1d3 + abs({added}) - abs({added}) / 4 * 4",
            "success": "4+",
            "miscast": self.one_of("2 or less", "natural 1"),
            **self.some_of(0.7, table="main"),
            **{
                hook: self.steps(list(known), depth=1)
                for hook in ("on_roll", "on_success", "on_failure", "on_miscast")
                if self.chance(0.25)
            },
        }
