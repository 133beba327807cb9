package writ.run_test

import data.writ.fixture_test as fixture

test_a_tool_that_keeps_failing_is_stopped if {
	fixture.codes({}, fixture.run({"failures": {"tool": 2, "other": 9}})) == []
	fixture.codes({}, fixture.run({"failures": {"tool": 3}})) == ["run.too_many_failures"]
}

test_a_grant_sets_its_own_limit_on_failures if {
	fixture.codes(fixture.grant({"max_failures": 1}), fixture.run({"failures": {"tool": 1}})) == ["run.too_many_failures"]
	fixture.codes(fixture.grant({"max_failures": 9}), fixture.run({"failures": {"tool": 8}})) == []
}

test_repeated_denials_stop_the_run if {
	fixture.codes({}, fixture.run({"denials": 4})) == []
	fixture.codes({}, fixture.run({"denials": 5})) == ["run.too_many_denials"]
}

test_an_agent_that_repeats_a_denied_check_learns_of_the_stop if {
	check := object.union(fixture.run({"denials": 5}), {"action": {"name": "other"}})
	fixture.codes({}, check) == ["action.not_granted", "run.too_many_denials"]
}
