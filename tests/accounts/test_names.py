import contextlib
import hashlib
import string
from collections import defaultdict
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.test import Client

from accounts import names
from accounts.models import NAME_HELD, User
from leaderboard.moderation import decisions
from tests.accounts.pages import PASSWORD, sign_in, sign_up, signed_in_as
from tests.helpers import at_once

LOOK_ALIKES = [
    ("Bill", "bILL"),
    ("Bill", "BiII"),
    ("Bill", "B1l1"),
    ("Otto", "0tt0"),
    ("alice", "\N{CYRILLIC SMALL LETTER A}lice"),
    ("Kate", "\N{CYRILLIC CAPITAL LETTER KA}ate"),
    ("KATE", "\N{CYRILLIC SMALL LETTER KA}ate"),
    ("poppy", "рорру"),
    ("victor", "\N{GREEK SMALL LETTER NU}ictor"),
    ("Nina", "\N{GREEK CAPITAL LETTER NU}ina"),
    ("ΝΙΚΟΣ", "νικος"),
    ("Жанна", "жАННА"),
    ("Пётр", "\N{GREEK CAPITAL LETTER PI}ётр"),
    ("modern", "modem"),
    ("José", "JOSE\N{COMBINING ACUTE ACCENT}"),
    ("Iris", "ｉｒｉｓ"),
    ("iris", "i\N{COMBINING DOT ABOVE}ris"),
    ("Ștefan", "Ştefan"),
    ("O'Neil", "O’Neil"),
    ("علیرضا", "علی\N{ZERO WIDTH NON-JOINER}رضا"),
    ("ジョン・スミス", "ジョン·スミス"),
    ("Anne-Marie", "Anne\N{HYPHEN}Marie"),
    ("ann", "an\N{ZERO WIDTH JOINER}n"),
]


@pytest.mark.parametrize(("first", "second"), LOOK_ALIKES)
def test_a_look_alike_is_refused_at_sign_up_at_a_rename_and_by_postgres(client, first, second):
    User.objects.create_user(first)
    assert sign_up(client, second).context["form"].errors == {"username": [names.TAKEN]}
    other = User.objects.create_user("other")
    other.username = second
    with pytest.raises(ValidationError) as refusal:
        other.full_clean()
    assert refusal.value.message_dict == {"username": [names.TAKEN]}
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.filter(pk=other.pk).update(username=second)


def test_among_plain_letters_and_digits_only_case_and_the_look_alikes_collide():
    alike = defaultdict(str)
    for character in string.ascii_lowercase + string.ascii_uppercase + string.digits:
        with contextlib.suppress(IntegrityError), transaction.atomic():
            User.objects.create_user(character)
        alike[User.objects.like(character).get().username] += character
    assert (alike.pop("i"), alike.pop("o")) == ("ilIL1", "oO0")
    assert all(set(group) == {name, name.upper()} for name, group in alike.items())
    assert len(alike) == 23 + 8


def test_createsuperuser_refuses_a_look_alike(ann):
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", username="\N{GREEK CAPITAL LETTER ALPHA}NN")


def test_ordinary_names_are_welcome():
    for name in [
        *["José", "Jose", "Zoë", "Søren", "Łucja", "Nguyễn", "Mary Ann", "O’Neil", "Anne-Marie"],
        *["Żuk", "Zuk", "Eglė", "Egle"],
        *["card_shark.7", "Иван", "Ελένη", "李", "さくら", "محمد", "דוד", "प्रिया", "น้ำ", "민준"],
        *["ကျော်", "ကျော့်", "ジョン・スミス", "علی\u200cرضا", "ශ්\u200dරී", "བཀྲ་ཤིས", "Gal·la", "ג׳ון"],
    ]:
        assert sign_up(Client(), name).status_code == 302, name
        client = Client()
        sign_in(client, name.upper())
        assert signed_in_as(client) == names.normalise(name)


@pytest.mark.parametrize(
    "name",
    [
        *["", " ", "..", "a/b", "<b>x</b>", "=1+1", "a\0b", "x" * 31, "ﷺﷺ", "\u0301a"],
        *["an\u200bn", "an\u202en", "ann\u3164", "ann\ufe0f", "a" + "\u0316" * 9],
    ],
    ids=ascii,
)
def test_what_is_not_a_name_is_refused_beside_the_field(client, name):
    assert list(sign_up(client, name).context["form"].errors) == ["username"]
    with pytest.raises(ValidationError):
        User(username=name, password="x").full_clean()


@pytest.mark.parametrize(("first", "second"), LOOK_ALIKES)
def test_names_that_are_one_at_sign_up_are_one_at_sign_in(client, first, second):
    sign_up(Client(), first)
    sign_in(client, second)
    assert signed_in_as(client) == first


def test_the_table_that_the_index_was_built_from_is_unchanged():
    """If this fails, stored indexes no longer match: see the head of look_alikes.txt."""
    assert hashlib.sha256(ascii(names._folds()).encode()).hexdigest()[:16] == "8e47bd8222d3195d"


def test_a_former_name_signs_in_and_says_the_present_one_after_a_reversal_too(ann, admin_user):
    def told(name):
        return sign_in(Client(), name, query_params={"next": "/privacy/"}, follow=True).text

    decision = decisions.rename(admin_user, ann.pk, "Player 7")
    assert "it is now Player 7." in told("ANN")
    assert "Player 7" not in sign_in(Client(), "ann", "guess").text
    decisions.reverse(admin_user, decision)
    assert "it is now ann." in told("Player 7")
    assert "name has changed" not in told("ann")


def test_a_former_name_is_held_for_a_while_and_then_is_its_new_holders(client, ann, clock):
    ann.username = "Anna"
    ann.save()
    clock.shift(NAME_HELD - timedelta(days=1))
    assert sign_up(client, "ANN").context["form"].errors == {"username": [names.TAKEN]}
    with pytest.raises(ValidationError):
        User(username="ann", password="x").full_clean()
    clock.shift(timedelta(days=2))
    assert sign_up(client, "ann", "two of hearts").status_code == 302
    assert sign_in(Client(), "ann").status_code == 200


def test_of_twins_from_before_the_rule_the_later_gets_a_number_and_still_signs_in():
    migration = import_module("accounts.migrations.0008_dots_and_commas_in_names")
    with connection.schema_editor() as editor:
        editor.execute("DROP INDEX one_name_a_likeness")
        for name in ["Ştefan", "Ștefan", "Ştefan 2"]:
            User.objects.create_user(name, password=PASSWORD)
        migration.number_later_twins(apps, editor)
    for typed, name in {"Ştefan": "Ştefan", "Ștefan": "Ștefan 3"}.items():
        client = Client()
        sign_in(client, typed)
        assert signed_in_as(client) == name


def test_stray_spaces_are_dropped(client):
    sign_up(client, "  Mary \N{NO-BREAK SPACE}Ann ")
    assert signed_in_as(client) == "Mary Ann"


def test_a_player_may_change_the_case_of_their_own_name(ann):
    ann.username = "Ann"
    ann.full_clean()
    ann.save()
    assert User.objects.get().username == "Ann"


@pytest.mark.django_db(transaction=True)
def test_of_look_alikes_who_sign_up_at_once_one_gets_the_name():
    rivals = ["Bill", "BiII", "B1ll", "bill"]
    responses = at_once(*[lambda name=name: sign_up(Client(), name) for name in rivals])
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 302]
    assert User.objects.count() == 1
