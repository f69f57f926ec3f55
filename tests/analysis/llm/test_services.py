"""Each hosted or local service's own refusals, played by the mock."""

import json

import pytest

from satirescout.analysis.llm import analyse_many, answer_question
from satirescout.analysis.llm.responses import Completion
from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from tests.analysis.llm.test_client import STORY, config_for, stories
from tools.standin import llm
from tools.standin.llm import SATIRE_ANSWER, FakeLlm, completion, llm_settings, refusal

SERVICES = {
    llm.deepseek: {"thinking": {"type": "disabled"}, "response_format": {"type": "json_object"}},
    llm.ollama: {"reasoning_effort": "none"},
    llm.dashscope: {"enable_thinking": False, "max_tokens": 1200},
    llm.gpt5: {"max_completion_tokens": 9200},
    llm.anthropic: {"max_tokens": 1200},
}


def notes(analyses):
    return [analysis.notes[-1] for analysis in analyses]


@pytest.mark.parametrize("service", SERVICES, ids=lambda service: service.__name__)
def test_a_service_answers_with_no_setting_and_its_form_is_learnt_once(serve, service):
    costs = []
    for count, concurrency in ((1, 1), (3, 1), (8, 4)):
        model = FakeLlm(service=service)
        analyses = analyse_many(config_for(serve(model), llm_concurrency=concurrency), stories(count))
        assert [analysis.engine for analysis in analyses] == ["llm"] * count
        assert SERVICES[service].items() <= model.requests[-1].items()
        assert all("max_tokens" in each or "max_completion_tokens" in each for each in model.requests)
        costs.append(len(model.requests))
    assert costs[1] == costs[0] + 2
    assert answer_question(config_for(serve(FakeLlm(answer=str.upper, service=service))), "yes") == "YES"


def test_a_refused_format_gives_way_one_step_at_a_time(serve):
    model = FakeLlm(*[refusal(400, "response_format is not supported")] * 3)
    assert analyse_many(config_for(serve(model)), [STORY])[0].engine == "llm"
    bounded, plain, any_object, free = (json.dumps(each.get("response_format")) for each in model.requests)
    assert ("maxItems" in bounded, "maxItems" in plain, "absurd_premise" in plain) == (True, False, True)
    assert (any_object, free) == ('{"type": "json_object"}', "null")


def test_an_endpoint_that_names_every_field_and_takes_none_is_given_up_on(serve):
    every = "temperature max_tokens max_completion_tokens response_format enable_thinking"
    server = serve(lambda seen: refusal(400, every))
    assert "HTTP 400" in notes(analyse_many(config_for(server), [STORY]))[0]
    assert len(server.seen) < 12


@pytest.mark.parametrize(
    "reply",
    [
        completion("", "length"),
        completion("<think>If the mayor {", "length"),
        completion('{"absurd_', "length", reasoning_content="So"),
    ],
)
def test_reasoning_that_spends_the_cap_is_named_and_a_set_cap_is_kept(serve, reply):
    model = FakeLlm(service=lambda request: reply)
    (note,) = notes(analyse_many(config_for(serve(model), llm_max_tokens=2000), [STORY]))
    assert "spent its tokens on reasoning; raise SATIRESCOUT_LLM_MAX_TOKENS above 2,000" in note
    assert [request["max_tokens"] for request in model.requests] == [2000, 2000]


@pytest.mark.parametrize(
    "too_much", [refusal(400, "max_tokens must be <= 8192"), llm.CONTEXT_ERRORS["openai"]]
)
def test_room_for_reasoning_is_given_back_where_it_does_not_fit(serve, too_much):
    model = FakeLlm(service=lambda request: too_much if request["max_tokens"] > 8192 else llm.ollama(request))
    assert analyse_many(config_for(serve(model)), [STORY])[0].engine == "llm"
    assert [request["max_tokens"] for request in model.requests] == [1200, 9200, 1200]


def test_whole_json_that_is_padded_up_to_the_cap_counts(serve):
    model = FakeLlm(completion(json.dumps(SATIRE_ANSWER) + "\n" * 500, "length"))
    assert analyse_many(config_for(serve(model)), [STORY])[0].engine == "llm"


@pytest.mark.parametrize("reply", llm.BILLING_ERRORS.values(), ids=llm.BILLING_ERRORS)
def test_a_billing_error_is_named_and_ends_the_calls(serve, reply):
    server = serve(lambda seen: reply)
    assert all(
        "billing" in note for note in notes(analyse_many(config_for(server, llm_concurrency=1), stories(3)))
    )
    assert len(server.seen) == 1


@pytest.mark.parametrize("reply", llm.CONTEXT_ERRORS.values(), ids=llm.CONTEXT_ERRORS)
def test_a_small_context_is_named_and_costs_only_the_long_stories(serve, reply):
    *long, short = analyse_many(config_for(serve(FakeLlm(*[reply] * 6)), llm_concurrency=1), stories(7))
    assert all("does not fit the endpoint's context" in note for note in notes(long))
    assert short.engine == "llm"


@pytest.mark.parametrize(
    ("prompt", "tokens", "is_cut"),
    [
        ("she kept the ring " * 1000, 2050, True),
        ("she kept the ring " * 1000, 4096, True),
        ("she kept the ring " * 1000, 4001, False),
        ("她留下了戒指。" * 1000, 2050, True),
        ("她留下了戒指。" * 1000, 4000, False),
        ("she kept the ring " * 1000, None, False),
        ("she kept the ring " * 1000, 0, False),
    ],
    ids=lambda value: str(value)[:4],
)
def test_a_prompt_that_was_cut_in_silence_shows_in_its_token_count(prompt, tokens, is_cut):
    assert Completion("{}", False, False, tokens).shows_truncation_of(prompt) is is_cut


def test_extra_fields_are_sent_win_and_are_named_when_refused(serve):
    extra = '{"reasoning_effort": "low", "temperature": null, "max_completion_tokens": 5000, "top_k": 5}'
    model = FakeLlm(completion(SATIRE_ANSWER), refusal(400, "Unknown parameter: 'top_k'"))
    config = Config.load({**llm_settings(serve(model)), "SATIRESCOUT_LLM_EXTRA": extra})
    assert analyse_many(config, [STORY])[0].engine == "llm"
    (sent,) = model.requests
    assert (sent["reasoning_effort"], sent["max_completion_tokens"]) == ("low", 5000)
    assert sent.keys().isdisjoint({"temperature", "max_tokens"})
    assert "check top_k in SATIRESCOUT_LLM_EXTRA" in notes(analyse_many(config, [STORY]))[0]


@pytest.mark.parametrize("extra", ["thinking=off", "[1]", '{"stream": true}', '{"messages": []}'])
def test_bad_extra_fields_are_bad_usage(extra):
    with pytest.raises(UsageError, match="SATIRESCOUT_LLM_EXTRA"):
        Config.load({"SATIRESCOUT_LLM_EXTRA": extra})
