"""The engine's moving parts. Each group imports only from itself and from those above it.

- What a run is given: `ledger`, with its `inputs` (or `seat_input`), `scopes`, `stat_keeper` and `untold_stats`.
  `figures`, `fate` and `signals` are what runs hand to each other.
- How it tells what happens, as it is and as it seems: `narrator`, `sentences`, `spell_state`, `questions`.
- The run itself: `interpreter`.
- What it does to things: `effects` and their `sizing`, `doing`, `running`, `held`, `world` and `table_rolls`.
  `curing` applies a remedy, and `reactions` runs what follows from a change to a stat.
  A spell's `landing` is `reaching` its targets, by way of `aiming`, `spell_questions`, `spell_dice` and `inflicting`.
  For what a player was not told: `untold_rows`, `skipping` and `learning`.
- The kinds of step: `step` and `steps`. `survey` reads steps without running them, and `player` hands them to a ledger.
- A whole cast: `casting`, and its `odds`, for which `deciding` picks the steps. `retelling` picks those of a cast
  whose outcome is given, and `consequences` names what is left out.
"""
