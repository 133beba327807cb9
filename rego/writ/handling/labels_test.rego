package writ.handling_test

import data.writ.fixture_test as fixture

test_unreadable_labels_are_denied[labels] if {
	some labels in [
		null, false, 1, "classification:public", {"classification": "restricted"},
		[null], [["classification:restricted"]], ["restricted"], ["classification:"], ["classification=restricted"],
		["classification: restricted"], [" classification:restricted"], ["classification:restricted\n"],
		["a:b,classification:restricted"], ["cl\u0430ssification:restricted"],
	]

	fixture.codes({}, fixture.labels(labels)) == ["data.labels_invalid"]
}

test_a_label_has_at_most_200_characters if {
	fixture.codes({}, fixture.labels([concat(":", ["a", fixture.letters(198)])])) == []
	fixture.codes({}, fixture.labels([concat(":", ["a", fixture.letters(199)])])) == ["data.labels_invalid"]
}

test_a_resource_has_at_most_256_labels if {
	labels := [sprintf("n:%d", [n]) | some n in numbers.range(0, 256)]
	fixture.codes({}, fixture.labels(array.slice(labels, 0, 256))) == []
	fixture.codes({}, fixture.labels(labels)) == ["data.labels_invalid"]
}
