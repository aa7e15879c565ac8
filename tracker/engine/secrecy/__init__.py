"""What players may know of the state: `keys` says what is secret, `names` masks names, and `seen` makes their copy."""

from tracker.engine.secrecy.keys import count_secrets as count_secrets
from tracker.engine.secrecy.keys import effect_secrets as effect_secrets
from tracker.engine.secrecy.keys import entry_keys as entry_keys
from tracker.engine.secrecy.keys import entry_secrets as entry_secrets
from tracker.engine.secrecy.keys import is_closed as is_closed
from tracker.engine.secrecy.keys import is_secret as is_secret
from tracker.engine.secrecy.keys import is_secret_entry as is_secret_entry
from tracker.engine.secrecy.keys import keep as keep
from tracker.engine.secrecy.keys import keys_behind as keys_behind
from tracker.engine.secrecy.keys import sheet_key as sheet_key
from tracker.engine.secrecy.keys import still_secret as still_secret
from tracker.engine.secrecy.keys import uid_of as uid_of
from tracker.engine.secrecy.keys import worn as worn
from tracker.engine.secrecy.names import SOMEONE as SOMEONE
from tracker.engine.secrecy.names import note_renaming as note_renaming
from tracker.engine.secrecy.names import renamed as renamed
from tracker.engine.secrecy.names import secret_names as secret_names
from tracker.engine.secrecy.seen import campaign_seen as campaign_seen
from tracker.engine.secrecy.seen import effects_seen as effects_seen
from tracker.engine.secrecy.seen import guise_of_values as guise_of_values
from tracker.engine.secrecy.seen import text_without_size as text_without_size
