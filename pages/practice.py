"""Fresh problems marked step by step, a student's progress, and a mock exam."""

from workedml.ui.practice.page import practice_page

practice_page()
