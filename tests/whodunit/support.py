from game.folders import Folders
from game.whodunit.match import game
from tests.net.pages.support import Reader
from tests.support import Stage, gather


def table(tmp_path, count=4, seed=1, start=True, **settings):
    stage = Stage([game(Folders(tmp_path))], seed)
    return stage, [Reader(peer) for peer in gather(stage.connect, count, "whodunit", start, **settings)]


def all_write(people):
    for person in people:
        person.enter("answer", f"by {person.id}")


def author(person):
    return int(person.text("said").removeprefix("by "))


def all_guess(people, suspect):
    """The suspect accuses someone else."""
    for person in people:
        decoy = next(other.id for other in people if other is not person)
        person.press(f"suspect/{decoy if person.id == suspect else suspect}")


def scores(person):
    return {line["id"]: line["score"] for line in person.ask("scores")["scores"]}
