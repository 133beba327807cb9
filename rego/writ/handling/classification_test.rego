package writ.handling_test

import data.writ.fixture_test as fixture

test_data_at_the_clearance_is_allowed if fixture.codes({}, fixture.labels(["classification:confidential"])) == []

test_data_above_the_clearance_is_denied[labels] if {
	some labels in [
		["classification:restricted"],
		["CLASSIFICATION:Restricted"],
		["classification:public", "classification:restricted"],
	]

	fixture.codes({}, fixture.labels(labels)) == ["data.above_clearance"]
}

test_an_unknown_classification_is_denied if {
	labels := ["classification:public", "classification:secret", "classification:top-secret"]
	fixture.codes({}, fixture.labels(labels)) == ["data.unknown_classification"]
}

test_unlabelled_data_has_the_default_classification if {
	fixture.codes(fixture.agent({"clearance": "public"}), {}) == ["data.above_clearance"]
	fixture.codes(fixture.agent({"clearance": "public"}), fixture.labels(["classification:public"])) == []
}

test_a_tool_lowers_the_clearance if {
	grant := fixture.grant({"clearance": "internal"})
	fixture.codes(grant, fixture.labels(["classification:internal"])) == []
	fixture.codes(grant, fixture.labels(["classification:confidential"])) == ["data.above_tool_clearance"]
}

test_a_tool_does_not_raise_the_clearance if {
	grant := fixture.grant({"clearance": "restricted"})
	fixture.codes(grant, fixture.labels(["classification:restricted"])) == ["data.above_clearance"]
}

test_an_unknown_clearance_denies[changes] if {
	some changes in [
		fixture.agent({"clearance": "Confidential"}),
		fixture.grant({"clearance": "secret"}),
		{"classifications": {"confidential": "2"}},
	]

	fixture.codes(changes, {}) == ["data.misconfigured"]
}

test_an_unknown_default_denies_unlabelled_data if {
	fixture.codes({"default_classification": "intern"}, {}) == ["data.unknown_classification"]
}

test_a_missing_default_denies_unlabelled_data if {
	config := object.remove(fixture.config, ["default_classification"])
	decision := data.writ.decision with data.config as config with input as fixture.check
	decision.reasons[0].code == "data.unknown_classification"
}
