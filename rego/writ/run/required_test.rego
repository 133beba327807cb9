package writ.run_test

import data.writ.fixture_test as fixture

test_a_marked_tool_needs_a_run if {
	grant := fixture.grant({"needs_run": true})
	fixture.codes(grant, {}) == ["run.required"]
	fixture.codes(grant, fixture.run({})) == []
	fixture.codes(fixture.grant({"needs_run": false}), {}) == []
}

test_a_claimed_run_does_not_count if {
	fixture.codes(fixture.grant({"needs_run": true}), {"context": {"run_id": "r", "run": {}}}) == ["run.required"]
}

test_sensitive_data_is_read_only_in_a_run if {
	changes := {"runs": {"sensitive_from": "confidential"}}
	read := fixture.labels(["classification:public", "Classification:Confidential"])
	fixture.codes(changes, read) == ["run.required"]
	fixture.codes(changes, object.union(read, fixture.run({}))) == []
	fixture.codes(changes, fixture.labels(["classification:internal"])) == []
}

test_an_outside_destination_needs_a_run if {
	fixture.codes({}, fixture.arguments({"to": "a@partner.com"})) == ["run.required"]
	fixture.codes({}, fixture.arguments({"to": "a@good.com"})) == []
}

test_a_mistake_under_runs_denies[runs] if {
	some runs in [null, [], {"max_denials": "3"}, {"max_denials": null}, {"max_failures": null}, {"sensitive_from": "x"}]
	fixture.codes({"runs": runs}, fixture.run({"denials": 1, "failures": {"tool": 1}})) == ["run.misconfigured"]
}

test_a_mistake_in_the_grant_denies[grant] if {
	some grant in [
		{"needs_run": "yes"}, {"max_failures": "3"}, {"max_failures": null}, null,
		{"run_limits": {"amount": "500"}}, {"run_limits": {}}, {"run_limits": [1]},
	]

	check := object.union(fixture.arguments({"amount": 1}), fixture.run({"failures": {"tool": 1}}))
	{code | some code in fixture.codes(fixture.grant(grant), check)} == {"action.misconfigured"}
}
