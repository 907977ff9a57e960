"""What a student is told about their hand-in file."""

from tutor.classroom.handin import HandIn, HandInFile
from tutor.messages import Message, Say


class FileDesk:
    def __init__(self, file: HandInFile) -> None:
        self.file, self.handin = file, file.handin

    def opening(self) -> list[Message]:
        student = f"Student ID: {self.handin['student']}."
        if self.file.resumed:
            return [Say(f"{student} Welcome back: your answers so far are kept.")]
        mend = "Your questions depend on it, so if it is wrong, `quit` and start again."
        return [Say(f"{student} {mend} Each answer is saved as you give it, and marked later.")]

    def keep(self, handin: HandIn) -> str:
        self.file.save(handin)
        return "Saved."

    def closing(self, handin: HandIn) -> list[Message]:
        again = (
            "To change an answer, run the same command again, and upload the file again."
            if handin["finished"]
            else "Your answers are saved. To carry on, run the same command again."
        )
        upload = "Upload this file" if handin["finished"] else "When you finish, upload this file"
        return [Say(again), Say(f"Nothing has been sent. {upload}:", "ask")]
