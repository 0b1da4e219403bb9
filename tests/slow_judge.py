"""Makes the rules judge of other processes report a download, in place of the local judge's models."""

import os

WHAT = "Downloading [bold]an *invented* model"

_SITE = """
import os, time
from evaluators.judges.rules import RulesJudge
from evaluators.progress import Step, current_watcher

def judge(self, claims, judged=RulesJudge.judge):
    while not os.path.exists({gate!r}):
        current_watcher()(Step({what!r}, 1, 4))
        time.sleep(0.05)
    current_watcher()(Step({what!r}, 4, 4))
    return judged(self, claims)

RulesJudge.judge = judge
"""


def starting_with(folder, code):
    """The environment in which each new Python process runs this code first."""
    (folder / "site").mkdir()
    (folder / "site" / "sitecustomize.py").write_text(code)
    paths = [str(folder / "site"), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def downloading_until(gate):
    """The environment in which the download stands at a quarter until the file `gate` exists."""
    return starting_with(gate.parent, _SITE.format(gate=str(gate), what=WHAT))
