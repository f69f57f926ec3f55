"""Run one bare encoder pass over a file of posts.

`onnx` is the published int8 MiniLM-L6. `torch` is the story model's own ten layers of e5-small in PyTorch.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

WINDOW, BATCH = 126, 16


def network(runtime: str) -> Any:
    if runtime == "onnx":
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
        session = onnxruntime.InferenceSession(path, options)
        return lambda ids: session.run(
            None, {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": 0 * ids}
        )
    import torch
    from transformers import AutoModel

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    model = AutoModel.from_pretrained("intfloat/e5-small-v2", num_hidden_layers=10)
    return lambda ids: model(torch.from_numpy(ids), torch.from_numpy(np.sign(ids)))


def main(runtime: str, stories: str) -> None:
    loaded: Any = Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json"))
    loaded.no_truncation()
    loaded.no_padding()
    windows = []
    for line in Path(stories).read_text("utf-8").splitlines():
        post = json.loads(line)
        ids = loaded.encode(f"{post['title']}\n{post['selftext']}", add_special_tokens=False).ids
        windows += [[101, *ids[at : at + WINDOW], 102] for at in range(0, len(ids), WINDOW)]
    windows.sort(key=len, reverse=True)
    run = network(runtime)
    for at in range(0, len(windows), BATCH):
        run(np.array([each + [0] * (len(windows[at]) - len(each)) for each in windows[at : at + BATCH]]))


if __name__ == "__main__":
    main(*sys.argv[1:])
