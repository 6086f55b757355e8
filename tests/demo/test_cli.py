import pytest

from demo import cli
from demo.workspace.resources import MODEL_VARIABLE


@pytest.fixture
def run(monkeypatch):
    """Runs `cnet-demo`, and gives the arguments that Streamlit would get."""
    passed = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: passed.extend(arguments))
    monkeypatch.setenv(MODEL_VARIABLE, "")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["cnet-demo", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code, passed

    return run


def test_other_options_go_to_streamlit(run):
    status, passed = run("--server.port", "8600", "--model", "1best-gru", "--theme.base=dark")
    assert status == 0
    assert passed == ["run", str(cli.APP_SCRIPT), "--server.port", "8600", "--theme.base=dark"]


def test_a_bad_model_is_refused_before_the_server_starts(run, tmp_path):
    (tmp_path / "broken.safetensors").write_text("not a model")
    message, passed = run("--model", str(tmp_path / "broken.safetensors"))
    assert "broken.safetensors" in message
    assert not passed
