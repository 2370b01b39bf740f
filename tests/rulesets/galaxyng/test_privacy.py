import pytest

from starpost_rulesets.galaxyng import RULESET


class Vault:
    """Does what the host does with personal data."""

    def __init__(self):
        self.kept = {}

    def keep(self, kind, value):
        handle = f"h{len(self.kept)}_{kind}"
        self.kept[handle] = value
        return handle

    def conceal(self, sheet):
        return RULESET.conceal(sheet, self.keep)

    def fill(self, text):
        for handle, value in self.kept.items():
            text = text.replace(handle, value)
        return text


@pytest.mark.parametrize(
    "line",
    [
        "Y secret",
        "  yes, “secret”",
        "Y {a secret}",
        "Y new secret",
        "Y new ; it was secret",
        "Ysecret",
        "Y=secret",
        '"Y secret"',
        "\ufeffY\u00a0secret",
        "Y " + "secret" * 1000,
        "Z secret@example.org",
        "= Ada secret",
        "=secret",
        "#GALAXY Lodestar Orvani secret",
        "#galaxy Orvani secret",
        "#GALAXY,Lodestar,Orvani,secret",
        "# GALAXY Lodestar Orvani secret",
        "#GALXY Lodestar Orvani secret",
        "GALAXY Lodestar Orvani secret",
        "> #GALAXY Lodestar Orvani secret",
        "; #GALAXY Lodestar Orvani secret",
    ],
    ids=lambda line: line[:30],
)
def test_personal_data_is_concealed_and_means_the_same_when_filled_in(line):
    vault, sheet = Vault(), f"{line}\nS 1 Brine\n"
    concealed = vault.conceal(sheet)
    assert "secret" not in concealed
    assert concealed.splitlines()[1:] == ["S 1 Brine"]
    assert "secret" in vault.fill(concealed)
    assert RULESET.language.to_json(vault.fill(concealed)) == RULESET.language.to_json(sheet)


@pytest.mark.parametrize("line", ['= "Ada O\'Example"', "= Ada O'Example"])
def test_a_concealed_real_name_is_echoed_as_typed_and_kept_with_underscores(game, line):
    vault = Vault()
    game.play(vault.conceal(line))
    assert "Ada" not in game.report()
    assert f"> {line}\n" in vault.fill(game.report())
    assert vault.fill(game.race().real_name) == "Ada_O'Example"


def test_a_pasted_mail_keeps_its_orders_and_loses_its_headers_and_signature(game):
    mail = "From: ada@example.org\n\n#GALAXY Lodestar Orvani pw\nY lantern\n#END\n-- \nAda\n"
    vault = Vault()
    concealed = vault.conceal(mail)
    assert not any(word in concealed for word in ("ada", "Ada", "pw", "lantern"))
    assert vault.fill(concealed) == mail
    assert RULESET.check(game.view(), concealed) == []
    game.play(concealed)
    assert vault.kept[game.race().password] == "lantern"


def test_a_message_holds_no_handle_that_its_readers_could_have_filled_in():
    vault = Vault()
    concealed = vault.conceal("@\nYou asked\n= fair\n> #GALAXY Lodestar Orvani secret\n@\n")
    assert (concealed, vault.kept) == ("@\nYou asked\n= fair\n> #GALAXY\n@\n", {})


def test_a_sheet_without_personal_data_is_left_alone():
    sheet = "S 1 #5 ; scout\r\nP Aster CAP"
    assert Vault().conceal(sheet) == sheet
