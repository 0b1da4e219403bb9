from streamlit.testing.v1 import AppTest


def page():
    from evaluators import evaluate
    from secondread.ui.view import view_of
    from tests.invented import decision

    report = evaluate(decision(wrong=1, right=24))
    assert (report.status, report.native["verdict"]) == ("flagged", "PASS")
    view_of("citations").report(report)


def test_a_flagged_report_is_not_called_a_pass():
    shown = AppTest.from_function(page, default_timeout=120).run()
    assert not shown.exception
    assert [metric.value for metric in shown.metric] == ["Review required", "Review the flags"]
