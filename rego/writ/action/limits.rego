package writ.action

import data.writ.config
import data.writ.text

deny contains {"code": "action.over_limit", "message": message} if {
	some name, limit in config.grant.limits
	highest := max(_amounts[name])
	highest > limit
	is_number(highest)
	is_number(limit)
	message := sprintf(
		"%s is %s, over the limit of %s for %s. Ask for less, or raise the limit in data.yaml.",
		[name, text.show(highest), text.show(limit), input.action.name],
	)
}

deny contains {"code": "action.invalid_amount", "message": message} if {
	some name, amounts in _amounts
	not _valid_amounts(name, amounts)
	message := sprintf(
		"%s has a limit on %s. Send action.properties.%s as a number, 0 or more.",
		[input.action.name, name, name],
	)
}

deny contains {"code": "action.misconfigured", "message": message} if {
	limits := config.grant.limits
	not _valid_limits(limits)
	message := sprintf("The limits of %s in data.yaml must be numbers, without quotes.", [input.action.name])
}

# Some tools read their arguments in any letter case, so a limit on amount binds Amount as well.
_amounts[name] := amounts if {
	some name, _ in config.grant.limits
	is_string(name)
	amounts := [value |
		some key, value in input.action.properties
		is_string(key)
		upper(lower(key)) == upper(name)
	]
}

_valid_amounts(name, amounts) if {
	is_number(input.action.properties[name])
	is_number(max(amounts))
	is_number(min(amounts))
	min(amounts) >= 0
}

_valid_limits(limits) if {
	is_object(limits)
	limits != {}
	every limit in limits {
		is_number(limit)
	}
}
