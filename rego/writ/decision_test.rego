package writ_test

import data.writ.fixture_test as fixture

test_an_allow_adds_the_labels_to_the_run if {
	fixture.decide({}, fixture.labels(["source:crm", "Classification:Public", "source:crm"])) == {
		"effect": "allow",
		"reasons": [],
		"labels": ["classification:public", "source:crm"],
		"totals": {},
	}
}

test_a_deny_adds_no_labels if {
	object.keys(fixture.decide({}, fixture.labels(["classification:restricted"]))) == {"effect", "reasons"}
}

test_all_reasons_come_at_once_in_order if {
	fixture.codes(
		fixture.agent({"suspended": true, "callers": [], "tools": {"tool": {"limits": {"n": 1}, "purposes": ["x"]}}}),
		object.union(fixture.arguments({"n": 2}), fixture.finding("credential", "")),
	) == [
		"identity.caller_not_allowed",
		"identity.suspended",
		"data.credential",
		"data.purpose_not_allowed",
		"action.over_limit",
	]
}

test_no_agents_means_no_allow if fixture.codes({"agents": null}, {}) == ["identity.unknown_agent"]

test_no_mistyped_claim_silences_a_rule[value] if {
	some value in [null, false, true, -1, "", [], [null], [[]], {}, {"amount": {}}]
	fixture.codes(
		fixture.grant({"limits": {"amount": 1}, "purposes": ["x"], "destinations": ["good.com"]}),
		{"action": {"properties": value}, "resource": {"properties": value}, "context": value},
	) == ["data.purpose_not_allowed", "action.destination_missing", "action.invalid_amount"]
}
