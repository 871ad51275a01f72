(** Agreement, validity and accountability, for every n and f and every signature scheme. *)
From Coq Require Import Arith Lia List.
From Tardygrada Require Import Quorum Replica Network Invariant.
Import ListNotations.

Definition signed_twice {S} (w : world S) (r : nat) : Prop :=
  exists s d d', d <> d' /\ said w (Replica r) s d /\ said w (Replica r) s d'.

(** What the proposer counts as sealed really has a certificate. *)
Theorem sealed_is_certified S n byzantine (w : world S) s d :
  reachable n byzantine w -> sealed n w s d -> certified n w s d.
Proof.
  intros Hw Hsealed. destruct (reachable_tallies n byzantine w Hw s d) as [Hdistinct Hreal].
  exists (tally w s d). apply Nat.leb_le in Hsealed. auto.
Qed.

(** An honest replica is never shown to have signed twice, however many others are Byzantine. *)
Theorem no_false_accusation S n byzantine (w : world S) r :
  reachable n byzantine w -> signed_twice w r -> In r byzantine.
Proof.
  intros Hw (s & d & d' & Hdiffer & H & H'). destruct (in_dec Nat.eq_dec r byzantine) as [|Hhonest]; [assumption|].
  apply (reachable_votes n byzantine w Hw) in H, H'; auto. congruence.
Qed.

(** Should two digests ever be certified in one slot, the certificates convict more than [f] replicas. *)
Theorem accountability S n f byzantine (w : world S) s d d' :
  3 * f + 1 <= n -> reachable n byzantine w -> certified n w s d -> certified n w s d' -> d <> d' ->
  exists culprits, NoDup culprits /\ f < length culprits /\ forall r, In r culprits -> signed_twice w r /\ In r byzantine.
Proof.
  intros Hn Hw (a & Ha & Hqa & Hva) (b & Hb & Hqb & Hvb) Hdiffer. exists (common a b).
  split; [now apply NoDup_filter|]. split.
  - assert (length a + length b <= n + length (common a b)).
    { apply overlap; auto. intros r [Hr|Hr]; [apply Hva|apply Hvb]; exact Hr. }
    pose proof (quorum_bounds n f Hn). lia.
  - intros r Hr. apply In_common in Hr as [Hra Hrb].
    assert (signed_twice w r) by (exists s, d, d'; split; [|split; [apply Hva|apply Hvb]]; assumption).
    eauto using no_false_accusation.
Qed.

(** One slot never has certificates for two digests. *)
Theorem agreement S n f byzantine (w : world S) s d d' :
  3 * f + 1 <= n -> length byzantine <= f -> reachable n byzantine w ->
  certified n w s d -> certified n w s d' -> d = d'.
Proof.
  intros Hn Hf Hw H H'. destruct (Nat.eq_dec d d') as [|Hdiffer]; [assumption|].
  destruct (accountability S n f byzantine w s d d' Hn Hw H H' Hdiffer) as (culprits & Hdistinct & Hmany & Hguilty).
  assert (length culprits <= length byzantine); [|lia].
  apply NoDup_incl_length; [exact Hdistinct|]. intros r Hr. now apply Hguilty.
Qed.

(** Only what the proposer proposed for a slot is certified there. *)
Theorem validity S n f byzantine (w : world S) s d :
  3 * f + 1 <= n -> length byzantine <= f -> reachable n byzantine w -> certified n w s d -> In (s, d) (proposed w).
Proof.
  intros Hn Hf Hw (voters & Hdistinct & Hq & Hvoted).
  destruct (Forall_Exists_dec (fun r => In r byzantine) (fun r => in_dec Nat.eq_dec r byzantine) voters) as [Hall|Hsome].
  - rewrite Forall_forall in Hall. pose proof (NoDup_incl_length Hdistinct Hall). pose proof (quorum_bounds n f Hn). lia.
  - apply Exists_exists in Hsome as (r & Hr & Hhonest).
    apply (reachable_held n byzantine w Hw r), (reachable_votes n byzantine w Hw); [exact Hhonest|now apply Hvoted].
Qed.
