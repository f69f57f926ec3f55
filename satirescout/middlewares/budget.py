"""Enforce the `max_requests` budget."""

from scrapy import Request

from satirescout.middlewares.component import Component
from satirescout.sources.exchange import Refusal

BUDGET_SPENT = "request_budget"
FREE_KEY = "satirescout_free_of_budget"


def budget_spent(requests: int) -> Refusal:
    return Refusal(
        BUDGET_SPENT,
        f"cut at {requests} request{'s' * (requests != 1)}",
        "Raise max_requests to read further",
        final=True,
    )


class BudgetMiddleware(Component):
    """Count requests against the budget, retries and redirects too. robots.txt and tokens are free."""

    _spent = 0

    def process_request(self, request: Request) -> None:
        budget = getattr(self._crawler.spider, "request_budget", None)
        if not budget or request.meta.get(FREE_KEY):
            return
        if self._spent >= budget:
            raise budget_spent(budget)
        self._spent += 1
