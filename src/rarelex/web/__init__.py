"""The review page: routes, templates and a little script over `jobs.reviewing`."""
