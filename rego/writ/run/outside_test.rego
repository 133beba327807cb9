package writ.run_test

import data.writ.fixture_test as fixture

test_sensitive_data_closes_the_way_out[label] if {
	some label in [
		"classification:confidential", "classification:restricted", "CLASSIFICATION:Restricted",
		" classification:restricted\n", "classification : restricted", "\ufeffclassification:restricted\u00a0",
		"classification:secret", "classification:", "classification", "classification=public", " Restricted",
		"source:crm,classification:restricted", "classification:public classification:restricted",
	]

	_send_codes({"to": "a@partner.com"}, ["classification:public", label]) == ["run.outside_destination"]
}

test_other_labels_leave_it_open[label] if {
	some label in ["classification:internal", " Classification: PUBLIC ", "residency:eu", "vip", "task:classification"]
	_send_codes({"to": "a@partner.com"}, [label]) == []
}

test_inside_stays_open[arguments] if {
	some arguments in [{"to": ["a@GOOD.com", "b@eu.kind.org"]}, {"url": "https://good.com/a"}, {"to": null}, {}]
	_send_codes(arguments, ["classification:restricted"]) == []
}

test_whatever_is_not_plainly_inside_is_outside[arguments] if {
	some arguments in [
		{"to": ["a@good.com", "b@partner.com"]}, {"to": "a@good.com", "Bcc": "b@partner.com"},
		{"url": "https://good.com@partner.com"}, {"to": "Ann <a@good.com>"}, {"to": 1}, {"to": false}, {"to": [[]]},
	]

	_send_codes(arguments, ["classification:restricted"]) == ["run.outside_destination"]
}

test_a_granted_destination_can_be_outside if {
	grant := fixture.grant({"destinations": ["partner.com"]})
	run := fixture.run({"labels": ["classification:restricted"]})
	fixture.codes(grant, object.union(run, fixture.arguments({"to": "a@partner.com"}))) == ["run.outside_destination"]
	fixture.codes(grant, object.union(run, fixture.arguments({"to": "a@evil.com"}))) == ["action.destination_not_allowed"]
}

test_a_mistyped_list_has_nothing_inside[inside] if {
	some inside in [null, "good.com", [1], []]
	check := object.union(fixture.run({"labels": ["classification:restricted"]}), fixture.arguments({"to": "a@good.com"}))
	fixture.codes({"runs": {"inside_destinations": inside}}, check) == ["run.outside_destination"]
}

test_a_sensitive_default_marks_the_run if {
	changes := {"runs": {"sensitive_from": "internal"}}
	fixture.decide(changes, fixture.run({})).labels == ["classification:internal"]
	public := object.union(fixture.run({}), fixture.labels(["classification:public"]))
	fixture.decide(changes, public).labels == ["classification:public"]
	fixture.decide({}, fixture.run({})).labels == []
}

_send_codes(arguments, labels) := fixture.codes(
	{"runs": {"sensitive_from": "confidential"}},
	object.union(fixture.arguments(arguments), fixture.run({"labels": labels})),
)
