package writ.run

import data.writ.config
import data.writ.text

deny contains {"code": "run.too_many_failures", "message": message} if {
	failures := input.writ.run.failures[input.action.name]
	failures >= _max_failures
	is_number(_max_failures)
	message := sprintf(
		"The run's failures of %s are at %s, and the limit is %s. Stop retrying it, or raise max_failures in data.yaml.",
		[input.action.name, text.show(failures), text.show(_max_failures)],
	)
}

deny contains {"code": "run.too_many_denials", "message": message} if {
	input.writ.run.denials >= data.config.runs.max_denials
	is_number(data.config.runs.max_denials)
	message := sprintf(
		"The run's denials have reached the limit of %s. Close it and have a person look, or raise %s in data.yaml.",
		[text.show(data.config.runs.max_denials), "runs.max_denials"],
	)
}

_max_failures := object.get(config.grant, "max_failures", data.config.runs.max_failures) if is_object(config.grant)
