package writ.run_test

import data.writ.fixture_test as fixture

test_a_run_may_reach_its_limit_exactly[case] if {
	some case in [
		[0, 500, 500], [400, 100, 500], [500, 0, 500], [499.99, 0.01, 500],
		[0.1, 0.2, 0.3], [1.1, 2.2, 3.3], [999999999998.999999, 0.000001, 999999999999],
	]

	_spend(case[0], {"amount": case[1]}, case[2]).totals == {"tool:amount": case[1]}
}

test_a_run_may_not_pass_its_limit[case] if {
	some case in [
		[0, 501, 500], [401, 100, 500], [501, 0, 500], [499.99, 0.02, 500], [0, 1e300, 500],
		[1.1, 2.200001, 3.3], [400, 100.0000000001, 500], [500, 1e-300, 500],
	]

	[reason.code | some reason in _spend(case[0], {"amount": case[1]}, case[2]).reasons] == ["run.over_limit"]
}

test_a_finer_amount_counts_as_the_next_millionth if {
	_spend(0, {"amount": 1e-300}, 500).totals == {"tool:amount": 0.000001}
	_spend(0, {"amount": 1.0000001}, 500).totals == {"tool:amount": 1.000001}
}

test_the_highest_spelling_counts if _spend(0, {"amount": 1, "Amount": 7}, 500).totals == {"tool:amount": 7}

test_a_summed_argument_must_be_an_amount[arguments] if {
	some arguments in [{}, {"amount": -1}, {"amount": "1"}, {"amount": null}, {"amount": 1, "AMOUNT": [1]}]
	[reason.code | some reason in _spend(0, arguments, 500).reasons] == ["action.invalid_amount"]
}

test_an_amount_over_the_limit_for_one_call_has_that_reason_alone if {
	grant := fixture.grant({"limits": {"amount": 500}, "run_limits": {"amount": 500}})
	fixture.codes(grant, object.union(fixture.run({}), fixture.arguments({"amount": 5000}))) == ["action.over_limit"]
}

test_without_a_run_nothing_is_summed if {
	fixture.decide(fixture.grant({"run_limits": {"amount": 500}}), fixture.arguments({"amount": 501})).totals == {}
}

test_another_agent_shares_the_total if {
	grant := {"run_limits": {"amount": 500}}
	helper := object.union(fixture.config.agents.bot, {"tools": {"tool": grant}})
	changes := object.union(fixture.grant(grant), {"agents": {"helper": helper}})
	spend := fixture.arguments({"amount": 300})
	first := fixture.decide(changes, object.union(spend, fixture.run({})))
	second := object.union_n([spend, fixture.run({"totals": first.totals}), {"subject": {"id": "helper"}}])
	fixture.codes(changes, second) == ["run.over_limit"]
}

test_the_message_gives_the_amount_the_total_and_the_limit if {
	startswith(
		_spend(450, {"amount": 100}, 500).reasons[0].message,
		"amount is 100, and with the run's 450 so far that is over its limit of 500 for tool.",
	)
}

_spend(so_far, arguments, limit) := fixture.decide(
	fixture.grant({"run_limits": {"amount": limit}}),
	object.union(fixture.arguments(arguments), fixture.run({"totals": {"tool:amount": so_far, "other:amount": 9}})),
)
