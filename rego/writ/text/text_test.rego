package writ.text_test

import data.writ.fixture_test as fixture
import data.writ.text

test_shows_a_value[shown] if {
	some shown, value in {"'a'": "a", "1.5": 1.5, "null": null, "a list": [1], "a mapping": {}}
	text.show(value) == shown
}

test_never_shows_part_of_a_text if text.show(fixture.letters(201)) == "a text of over 200 characters"

test_lists_texts_in_order if text.list(["b", 1, "a"]) == "a, b"

test_an_empty_list_is_none if text.list([]) == "none"
