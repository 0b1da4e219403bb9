"""The pack that comes with Second Read, and whether an assessment was made under an earlier one."""

from collections.abc import Iterable
from functools import cache

from evaluators.norms.formats.pack import Pack, usable_pack
from evaluators.norms.formats.reader import Request
from secondread.intake import norm_files


@cache
def bundled_pack() -> Pack:
    return usable_pack(norm_files("ai-act"))


def under_older_law(norm_ids: Iterable[str], request: Request) -> bool:
    """Say whether these are the bundled pack's norms, from before the text that it follows now.

    `request` is that of any one of the norms. Nothing is known of the law behind a user's own norms.
    """
    pack, then = bundled_pack(), request.about
    if not pack.trees.keys() >= set(norm_ids) or then.follows == pack.about.follows:
        return False
    if then.in_force_from and pack.about.in_force_from:
        return then.in_force_from < pack.about.in_force_from
    old, new = request.tree, pack.trees[request.tree.norm.id]
    return then.title == pack.about.title or old.fingerprint != new.fingerprint
